package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCA_BACKOUT_REQ_Q_NAME;
import static dev.waybill.protocol.Mqi.MQCA_BASE_Q_NAME;
import static dev.waybill.protocol.Mqi.MQCA_CF_STRUC_NAME;
import static dev.waybill.protocol.Mqi.MQCA_DEAD_LETTER_Q_NAME;
import static dev.waybill.protocol.Mqi.MQCA_Q_DESC;
import static dev.waybill.protocol.Mqi.MQCA_Q_MGR_DESC;
import static dev.waybill.protocol.Mqi.MQCA_Q_MGR_NAME;
import static dev.waybill.protocol.Mqi.MQCA_Q_NAME;
import static dev.waybill.protocol.Mqi.MQIAV_NOT_APPLICABLE;
import static dev.waybill.protocol.Mqi.MQIA_BACKOUT_THRESHOLD;
import static dev.waybill.protocol.Mqi.MQIA_BASE_TYPE;
import static dev.waybill.protocol.Mqi.MQIA_CODED_CHAR_SET_ID;
import static dev.waybill.protocol.Mqi.MQIA_CURRENT_Q_DEPTH;
import static dev.waybill.protocol.Mqi.MQIA_DEFINITION_TYPE;
import static dev.waybill.protocol.Mqi.MQIA_DEF_INPUT_OPEN_OPTION;
import static dev.waybill.protocol.Mqi.MQIA_DEF_PERSISTENCE;
import static dev.waybill.protocol.Mqi.MQIA_DEF_PRIORITY;
import static dev.waybill.protocol.Mqi.MQIA_INDEX_TYPE;
import static dev.waybill.protocol.Mqi.MQIA_INHIBIT_GET;
import static dev.waybill.protocol.Mqi.MQIA_INHIBIT_PUT;
import static dev.waybill.protocol.Mqi.MQIA_MAX_HANDLES;
import static dev.waybill.protocol.Mqi.MQIA_MAX_MSG_LENGTH;
import static dev.waybill.protocol.Mqi.MQIA_MAX_PRIORITY;
import static dev.waybill.protocol.Mqi.MQIA_MAX_Q_DEPTH;
import static dev.waybill.protocol.Mqi.MQIA_MAX_UNCOMMITTED_MSGS;
import static dev.waybill.protocol.Mqi.MQIA_MSG_DELIVERY_SEQUENCE;
import static dev.waybill.protocol.Mqi.MQIA_OPEN_INPUT_COUNT;
import static dev.waybill.protocol.Mqi.MQIA_OPEN_OUTPUT_COUNT;
import static dev.waybill.protocol.Mqi.MQIA_QSG_DISP;
import static dev.waybill.protocol.Mqi.MQIA_Q_TYPE;
import static dev.waybill.protocol.Mqi.MQIA_SHAREABILITY;
import static dev.waybill.protocol.Mqi.MQIA_TRIGGER_CONTROL;
import static dev.waybill.protocol.Mqi.MQIA_TRIGGER_DEPTH;
import static dev.waybill.protocol.Mqi.MQIA_TRIGGER_MSG_PRIORITY;
import static dev.waybill.protocol.Mqi.MQIA_TRIGGER_TYPE;
import static dev.waybill.protocol.Mqi.MQIT_CORREL_ID;
import static dev.waybill.protocol.Mqi.MQIT_MSG_ID;
import static dev.waybill.protocol.Mqi.MQIT_NONE;
import static dev.waybill.protocol.Mqi.MQMDS_FIFO;
import static dev.waybill.protocol.Mqi.MQMDS_PRIORITY;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOT_Q;
import static dev.waybill.protocol.Mqi.MQOT_TOPIC;
import static dev.waybill.protocol.Mqi.MQPER_NOT_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQPER_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQQA_GET_ALLOWED;
import static dev.waybill.protocol.Mqi.MQQA_GET_INHIBITED;
import static dev.waybill.protocol.Mqi.MQQA_NOT_SHAREABLE;
import static dev.waybill.protocol.Mqi.MQQA_PUT_ALLOWED;
import static dev.waybill.protocol.Mqi.MQQA_PUT_INHIBITED;
import static dev.waybill.protocol.Mqi.MQQA_SHAREABLE;
import static dev.waybill.protocol.Mqi.MQQDT_PERMANENT_DYNAMIC;
import static dev.waybill.protocol.Mqi.MQQDT_PREDEFINED;
import static dev.waybill.protocol.Mqi.MQQDT_SHARED_DYNAMIC;
import static dev.waybill.protocol.Mqi.MQQDT_TEMPORARY_DYNAMIC;
import static dev.waybill.protocol.Mqi.MQQSGD_Q_MGR;
import static dev.waybill.protocol.Mqi.MQQSGD_SHARED;
import static dev.waybill.protocol.Mqi.MQQT_ALIAS;
import static dev.waybill.protocol.Mqi.MQQT_LOCAL;
import static dev.waybill.protocol.Mqi.MQQT_MODEL;
import static dev.waybill.protocol.Mqi.MQTC_OFF;
import static dev.waybill.protocol.Mqi.MQTC_ON;
import static dev.waybill.protocol.Mqi.MQTT_DEPTH;
import static dev.waybill.protocol.Mqi.MQTT_EVERY;
import static dev.waybill.protocol.Mqi.MQTT_FIRST;
import static dev.waybill.protocol.Mqi.MQTT_NONE;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Reason;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The selectors of MQINQ and MQSET, and the MQSC attributes that they stand for. */
final class Attributes {
    private static final Map<Integer, String> TEXTS = Map.of(
            MQCA_Q_NAME,
            "QUEUE",
            MQCA_Q_MGR_NAME,
            "QMNAME",
            MQCA_Q_DESC,
            "DESCR",
            MQCA_Q_MGR_DESC,
            "DESCR",
            MQCA_BASE_Q_NAME,
            "TARGET",
            MQCA_BACKOUT_REQ_Q_NAME,
            "BOQNAME",
            MQCA_DEAD_LETTER_Q_NAME,
            "DEADQ",
            MQCA_CF_STRUC_NAME,
            "CFSTRUCT");

    /** An attribute, and the number for each of its words if it is not a number itself. */
    private record Numeric(String keyword, Map<String, Integer> words) {
        Numeric(String keyword) {
            this(keyword, Map.of());
        }
    }

    private static final Map<Integer, Numeric> NUMBERS = Map.ofEntries(
            Map.entry(MQIA_BACKOUT_THRESHOLD, new Numeric("BOTHRESH")),
            Map.entry(MQIA_TRIGGER_CONTROL, new Numeric("TRIGGER", Map.of("NO", MQTC_OFF, "YES", MQTC_ON))),
            Map.entry(MQIA_TRIGGER_MSG_PRIORITY, new Numeric("TRIGMPRI")),
            Map.entry(
                    MQIA_TRIGGER_TYPE,
                    new Numeric(
                            "TRIGTYPE",
                            Map.of("NONE", MQTT_NONE, "FIRST", MQTT_FIRST, "EVERY", MQTT_EVERY, "DEPTH", MQTT_DEPTH))),
            Map.entry(MQIA_TRIGGER_DEPTH, new Numeric("TRIGDPTH")),
            Map.entry(MQIA_CURRENT_Q_DEPTH, new Numeric("CURDEPTH")),
            Map.entry(MQIA_DEF_PRIORITY, new Numeric("DEFPRTY")),
            Map.entry(MQIA_MAX_HANDLES, new Numeric("MAXHANDS")),
            Map.entry(MQIA_MAX_MSG_LENGTH, new Numeric("MAXMSGL")),
            Map.entry(MQIA_MAX_Q_DEPTH, new Numeric("MAXDEPTH")),
            Map.entry(MQIA_MAX_UNCOMMITTED_MSGS, new Numeric("MAXUMSGS")),
            Map.entry(MQIA_OPEN_INPUT_COUNT, new Numeric("IPPROCS")),
            Map.entry(MQIA_OPEN_OUTPUT_COUNT, new Numeric("OPPROCS")),
            Map.entry(MQIA_MAX_PRIORITY, new Numeric("TYPE", Map.of("QMGR", Limits.MAX_PRIORITY))),
            Map.entry(MQIA_CODED_CHAR_SET_ID, new Numeric("TYPE", Map.of("QMGR", Ccsid.UTF_8))),
            Map.entry(
                    MQIA_Q_TYPE,
                    new Numeric("TYPE", Map.of("QLOCAL", MQQT_LOCAL, "QMODEL", MQQT_MODEL, "QALIAS", MQQT_ALIAS))),
            Map.entry(MQIA_BASE_TYPE, new Numeric("TARGTYPE", Map.of("QUEUE", MQOT_Q, "TOPIC", MQOT_TOPIC))),
            Map.entry(
                    MQIA_INHIBIT_GET,
                    new Numeric("GET", Map.of("ENABLED", MQQA_GET_ALLOWED, "DISABLED", MQQA_GET_INHIBITED))),
            Map.entry(
                    MQIA_INHIBIT_PUT,
                    new Numeric("PUT", Map.of("ENABLED", MQQA_PUT_ALLOWED, "DISABLED", MQQA_PUT_INHIBITED))),
            Map.entry(
                    MQIA_DEF_PERSISTENCE,
                    new Numeric("DEFPSIST", Map.of("NO", MQPER_NOT_PERSISTENT, "YES", MQPER_PERSISTENT))),
            Map.entry(
                    MQIA_DEF_INPUT_OPEN_OPTION,
                    new Numeric("DEFSOPT", Map.of("SHARED", MQOO_INPUT_SHARED, "EXCL", MQOO_INPUT_EXCLUSIVE))),
            Map.entry(MQIA_SHAREABILITY, new Numeric("SHARE", Map.of("NO", MQQA_NOT_SHAREABLE, "YES", MQQA_SHAREABLE))),
            Map.entry(
                    MQIA_MSG_DELIVERY_SEQUENCE,
                    new Numeric("MSGDLVSQ", Map.of("PRIORITY", MQMDS_PRIORITY, "FIFO", MQMDS_FIFO))),
            Map.entry(MQIA_QSG_DISP, new Numeric("QSGDISP", Map.of("QMGR", MQQSGD_Q_MGR, "SHARED", MQQSGD_SHARED))),
            Map.entry(
                    MQIA_INDEX_TYPE,
                    new Numeric(
                            "INDXTYPE", Map.of("NONE", MQIT_NONE, "MSGID", MQIT_MSG_ID, "CORRELID", MQIT_CORREL_ID))),
            Map.entry(
                    MQIA_DEFINITION_TYPE,
                    new Numeric(
                            "DEFTYPE",
                            Map.of(
                                    "PREDEFINED",
                                    MQQDT_PREDEFINED,
                                    "PERMDYN",
                                    MQQDT_PERMANENT_DYNAMIC,
                                    "TEMPDYN",
                                    MQQDT_TEMPORARY_DYNAMIC,
                                    "SHAREDYN",
                                    MQQDT_SHARED_DYNAMIC))));

    private Attributes() {}

    static Map<Integer, Object> select(Map<String, String> shown, int... selectors) throws MqException {
        Map<Integer, Object> values = new LinkedHashMap<>();
        for (int selector : selectors) {
            String keyword = TEXTS.get(selector);
            values.put(selector, keyword == null ? number(numeric(selector), shown) : shown.getOrDefault(keyword, "*"));
        }
        return values;
    }

    /** The queue manager decides which may be set. */
    static Map<String, String> changes(Map<Integer, Integer> values) throws MqException {
        Map<String, String> changes = new HashMap<>();
        for (Map.Entry<Integer, Integer> change : values.entrySet()) {
            Numeric attribute = numeric(change.getKey());
            changes.put(
                    attribute.keyword(),
                    attribute.words().entrySet().stream()
                            .filter(word -> word.getValue().equals(change.getValue()))
                            .map(Map.Entry::getKey)
                            .findFirst()
                            .orElse(change.getValue().toString()));
        }
        return changes;
    }

    private static Object number(Numeric attribute, Map<String, String> shown) {
        String value = shown.get(attribute.keyword());
        if (value == null) return MQIAV_NOT_APPLICABLE;
        return attribute.words().isEmpty()
                ? Integer.valueOf(value)
                : attribute.words().getOrDefault(value, MQIAV_NOT_APPLICABLE);
    }

    private static Numeric numeric(int selector) throws MqException {
        Numeric attribute = NUMBERS.get(selector);
        if (attribute != null) return attribute;
        throw new MqException(Reason.SELECTOR_ERROR.because(
                "selector " + selector + " names no attribute that this call can use; Mqi lists those there are"));
    }
}
