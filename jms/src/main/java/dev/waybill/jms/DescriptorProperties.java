package dev.waybill.jms;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JMSX and JMS_IBM properties, as a received message's descriptor gives them. */
final class DescriptorProperties {
    static final String DELIVERY_COUNT = "JMSXDeliveryCount";
    static final String GROUP_ID = "JMSXGroupID";
    static final String GROUP_SEQ = "JMSXGroupSeq";
    static final String FORMAT = "JMS_IBM_Format";
    static final String ENCODING = "JMS_IBM_Encoding";
    static final String CHARACTER_SET = "JMS_IBM_Character_Set";
    static final String MSG_TYPE = "JMS_IBM_MsgType";
    static final String FEEDBACK = "JMS_IBM_Feedback";
    static final String LAST_IN_GROUP = "JMS_IBM_Last_Msg_In_Group";
    static final String RETAIN = "JMS_IBM_Retain";

    // The bits of MsgFlags.
    static final int IN_GROUP = 8;
    static final int ENDS_GROUP = 16;

    /** Each report property, and the bits of Report that it stands for. */
    static final Map<String, Integer> REPORTS = Map.of(
            "JMS_IBM_Report_Exception", Mqi.MQRO_EXCEPTION_WITH_FULL_DATA,
            "JMS_IBM_Report_Expiration", Mqi.MQRO_EXPIRATION_WITH_FULL_DATA,
            "JMS_IBM_Report_COA", Mqi.MQRO_COA_WITH_FULL_DATA,
            "JMS_IBM_Report_COD", Mqi.MQRO_COD_WITH_FULL_DATA,
            "JMS_IBM_Report_PAN", Mqi.MQRO_PAN,
            "JMS_IBM_Report_NAN", Mqi.MQRO_NAN,
            "JMS_IBM_Report_Pass_Msg_ID", Mqi.MQRO_PASS_MSG_ID,
            "JMS_IBM_Report_Pass_Correl_ID", Mqi.MQRO_PASS_CORREL_ID,
            "JMS_IBM_Report_Discard_Msg", Mqi.MQRO_DISCARD_MSG);

    private static final Map<String, Function<Message, @Nullable Object>> READERS = new LinkedHashMap<>();

    static {
        READERS.put("JMSXUserID", message -> message.get(Field.USER_IDENTIFIER));
        READERS.put("JMSXAppID", message -> message.get(Field.PUT_APPL_NAME));
        READERS.put(
                GROUP_ID,
                message -> isInGroup(message) ? Ids.toText(message.get(Field.GROUP_ID, new byte[Ids.LENGTH])) : null);
        READERS.put(GROUP_SEQ, message -> isInGroup(message) ? message.get(Field.MSG_SEQ_NUMBER, 1) : null);
        READERS.put(LAST_IN_GROUP, message -> (message.get(Field.MSG_FLAGS, 0) & ENDS_GROUP) != 0 ? true : null);
        READERS.put(FORMAT, message -> String.format("%-8s", message.get(Field.FORMAT, "")));
        READERS.put(ENCODING, message -> message.get(Field.ENCODING, Ccsid.BIG_ENDIAN));
        READERS.put(CHARACTER_SET, DescriptorProperties::characterSet);
        READERS.put(MSG_TYPE, message -> message.get(Field.MSG_TYPE, Mqi.MQMT_DATAGRAM));
        READERS.put(FEEDBACK, message -> message.get(Field.FEEDBACK));
        READERS.put(RETAIN, message -> message.get(Field.RETAINED, false) ? 1 : null);
        READERS.put("JMS_IBM_PutApplType", message -> message.get(Field.PUT_APPL_TYPE));
        READERS.put("JMS_IBM_PutDate", message -> putAt(message, "uuuuMMdd"));
        READERS.put("JMS_IBM_PutTime", message -> putAt(message, "HHmmssSS"));
        new TreeMap<>(REPORTS)
                .forEach((name, bits) ->
                        READERS.put(name, message -> (message.report() & bits) == 0 ? null : message.report() & bits));
    }

    private DescriptorProperties() {}

    /** Whether the descriptor alone carries it. The group's id and number are kept whole too, for selectors. */
    static boolean isOnlyInDescriptor(String name) {
        return name.equals(DELIVERY_COUNT)
                || (READERS.containsKey(name) && !name.equals(GROUP_ID) && !name.equals(GROUP_SEQ));
    }

    static @Nullable Object read(Delivery delivery, String name) {
        // A delivery that a crash cut short is flagged, but is not a backout.
        if (name.equals(DELIVERY_COUNT)) return Math.max(delivery.backoutCount() + 1, delivery.redelivered() ? 2 : 1);
        Object kept = isOnlyInDescriptor(name) ? null : delivery.message().property(name);
        Function<Message, @Nullable Object> reader = READERS.get(name);
        return kept != null || reader == null ? kept : reader.apply(delivery.message());
    }

    static void addNames(Message message, Set<String> names) {
        names.add(DELIVERY_COUNT);
        READERS.forEach((name, reader) -> {
            if (reader.apply(message) != null) names.add(name);
        });
    }

    /** Adds what a received message must keep if it is sent on, and returns whether there was anything. */
    static boolean addUnusual(Message message, Map<String, @Nullable Object> properties) {
        int before = properties.size();
        int type = message.get(Field.MSG_TYPE, Mqi.MQMT_DATAGRAM);
        if (type != Mqi.MQMT_DATAGRAM && type != Mqi.MQMT_REQUEST)
            add(message, List.of(MSG_TYPE, FEEDBACK), properties);
        if (message.report() != Mqi.MQRO_NONE) add(message, REPORTS.keySet(), properties);
        if (isInGroup(message)) add(message, List.of(GROUP_ID, GROUP_SEQ, LAST_IN_GROUP), properties);
        String format = message.get(Field.FORMAT, "");
        Integer ccsid = message.get(Field.CODED_CHAR_SET_ID);
        if (ccsid != null) properties.put(CHARACTER_SET, ccsid);
        // Text that was received as bytes is still text to the next reader.
        boolean usual = format.equals(Mqi.MQFMT_STRING)
                ? ccsid == null && message.get(Field.JMS_BODY) == null
                : format.isEmpty();
        if (!usual) properties.put(FORMAT, format);
        Integer encoding = message.get(Field.ENCODING);
        if (encoding != null) properties.put(ENCODING, encoding);
        return properties.size() > before || properties.containsKey(GROUP_ID);
    }

    private static void add(Message message, Iterable<String> names, Map<String, @Nullable Object> properties) {
        for (String name : names) {
            Object value = Objects.requireNonNull(READERS.get(name)).apply(message);
            if (value != null) properties.putIfAbsent(name, value);
        }
    }

    private static boolean isInGroup(Message message) {
        return (message.get(Field.MSG_FLAGS, 0) & (IN_GROUP | ENDS_GROUP)) != 0;
    }

    /** The Java name, or the number if this JDK has no such character set. */
    private static String characterSet(Message message) {
        Charset charset = Ccsid.charsetOf(message);
        return charset == null ? String.valueOf(message.get(Field.CODED_CHAR_SET_ID)) : charset.name();
    }

    private static String putAt(Message message, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(Instant.ofEpochMilli(message.get(Field.PUT_TIME, message.putTimeMillis()))
                        .atOffset(ZoneOffset.UTC));
    }
}
