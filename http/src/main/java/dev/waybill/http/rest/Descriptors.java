package dev.waybill.http.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.http.Refusal;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** A message's descriptor, to and from the ibm-mq-md headers. */
final class Descriptors {
    static final String MESSAGE_ID = "ibm-mq-md-messageId";

    private static final String CORRELATION_ID = "ibm-mq-md-correlationId";
    private static final String EXPIRY = "ibm-mq-md-expiry";
    private static final String PERSISTENCE = "ibm-mq-md-persistence";
    private static final String PRIORITY = "ibm-mq-md-priority";
    private static final String REPLY_TO = "ibm-mq-md-replyTo";
    private static final String PROPERTIES = "ibm-mq-usr";
    private static final int PRIORITY_BEFORE_V3 = 4;
    private static final int LONGEST_CORRELATION = 256;

    /** What reaches any client unchanged in a header. */
    private static final Pattern PLAIN = Pattern.compile("[!-~]([ -~]{0,254}[!-~])?");

    private Descriptors() {}

    static MessageBuilder read(Call call) {
        MessageBuilder builder = Message.builder()
                .persistence(persistenceOf(call.header(PERSISTENCE)))
                .lifetimeMillis(lifetimeOf(call.header(EXPIRY)))
                .priority(call.version() < 3 ? PRIORITY_BEFORE_V3 : priorityOf(call.header(PRIORITY)));
        List<String> properties = call.request().headers(PROPERTIES);
        if (call.version() < 3
                && !(properties.isEmpty() && call.header(PRIORITY).isEmpty()))
            throw Refusal.badRequest(PRIORITY + " and " + PROPERTIES + " need v3 in the URL");
        UserProperties.read(properties).forEach(builder::property);
        String correlation = call.header(CORRELATION_ID);
        if (isText(correlation, call.version())) builder.correlationText(correlation);
        else if (!correlation.isEmpty()) builder.correlId(idOf(correlation, CORRELATION_ID));
        if (!call.header(REPLY_TO).isEmpty())
            replyTo(builder, call.header(REPLY_TO).split("@", 2));
        return builder;
    }

    /** Every value is printable ASCII, whatever the message holds. */
    static Map<String, String> write(Delivery delivery, int version, String queueManager) {
        Message message = delivery.message();
        Map<String, String> headers = new HashMap<>();
        headers.put(MESSAGE_ID, idText(message.msgId(), version));
        headers.put(CORRELATION_ID, correlationOf(message, version));
        headers.put(PERSISTENCE, message.isPersistent() ? "persistent" : "nonPersistent");
        headers.put(EXPIRY, delivery.remainingMillis() < 0 ? "unlimited" : Long.toString(delivery.remainingMillis()));
        String queue = message.get(Field.REPLY_TO_Q, "");
        String owner = message.get(Field.REPLY_TO_Q_MGR, "");
        String replyTo = queue + "@" + (owner.isEmpty() ? queueManager : owner);
        if (!queue.isEmpty() && PLAIN.matcher(replyTo).matches()) headers.put(REPLY_TO, replyTo);
        if (version >= 3) {
            headers.put(PRIORITY, Integer.toString(message.priority()));
            headers.put(PROPERTIES, UserProperties.write(message.properties()));
        }
        headers.values().removeIf(String::isEmpty);
        return headers;
    }

    /** For the ids in the URL. As in MQ, one of all zeros matches any message. */
    static String selector(Call call) {
        List<String> conditions = new ArrayList<>();
        String msgId = call.request().parameter("messageId");
        if (!msgId.isEmpty()) match(conditions, Message.MSG_ID_FIELD, idOf(msgId, "messageId"));
        String correlation = call.request().parameter("correlationId");
        if (isText(correlation, call.version())) {
            // A responder that uses the MQI copies only the CorrelId, which has the text's first bytes.
            String copied = Ids.toText(Arrays.copyOf(correlation.getBytes(UTF_8), Ids.LENGTH));
            conditions.add("JMSCorrelationID IN ('" + correlation.replace("'", "''") + "', '" + copied + "')");
        } else if (!correlation.isEmpty()) {
            match(conditions, Message.CORREL_ID_FIELD, idOf(correlation, "correlationId"));
        }
        return String.join(" AND ", conditions);
    }

    static String idText(byte[] id, int version) {
        return version >= 3 ? Ids.toText(id) : HexFormat.of().formatHex(id);
    }

    /** Blank if it has none. */
    static String correlationOf(Message message, int version) {
        String text = message.get(Field.JMS_CORRELATION_ID, "");
        if (version >= 3 && PLAIN.matcher(text).matches() && (isText(text, version) || Ids.fromText(text) != null))
            return text;
        return Ids.isNone(message.correlId()) ? "" : idText(message.correlId(), version);
    }

    private static void match(List<String> conditions, String field, byte[] id) {
        if (!Ids.isNone(id)) conditions.add(field + " = '" + Ids.toText(id) + "'");
    }

    private static boolean isText(String correlation, int version) {
        if (correlation.length() > LONGEST_CORRELATION)
            throw Refusal.badRequest("a correlation id may have at most " + LONGEST_CORRELATION + " characters");
        // Other providers' message ids start with ID: too, and a responder must be able to give one back.
        boolean hex = correlation.startsWith("ID:") && correlation.lastIndexOf(':') == 2;
        return version >= 3 && !correlation.isEmpty() && !hex;
    }

    private static byte[] idOf(String text, String name) {
        byte[] id = Ids.fromText(text.startsWith("ID:") ? text : "ID:" + text);
        if (id == null) throw Refusal.badRequest(name + " must be 48 hex digits, which v3 writes after ID:");
        return id;
    }

    private static void replyTo(MessageBuilder builder, String[] names) {
        for (String name : names) {
            Outcome checked = Names.check(name);
            if (checked.failed())
                throw Refusal.badRequest(REPLY_TO + " must be QUEUE or QUEUE@QMGR, but " + checked.detail());
        }
        builder.set(Field.MSG_TYPE, Mqi.MQMT_REQUEST).set(Field.REPLY_TO_Q, names[0]);
        if (names.length > 1) builder.set(Field.REPLY_TO_Q_MGR, names[1]);
    }

    private static Persistence persistenceOf(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "" -> Persistence.AS_Q_DEF;
            case "persistent" -> Persistence.PERSISTENT;
            case "nonpersistent" -> Persistence.NOT_PERSISTENT;
            default -> throw Refusal.badRequest(PERSISTENCE + " must be persistent or nonPersistent");
        };
    }

    private static long lifetimeOf(String text) {
        if (text.isEmpty() || text.equalsIgnoreCase("unlimited")) return Mqi.MQEI_UNLIMITED;
        if (text.matches("0*[1-9][0-9]{0,10}")) return Long.parseLong(text);
        throw Refusal.badRequest(EXPIRY + " must be unlimited, or from 1 to 99999999999 milliseconds");
    }

    private static int priorityOf(String text) {
        if (text.isEmpty() || text.equalsIgnoreCase("asDestination")) return Mqi.MQPRI_PRIORITY_AS_Q_DEF;
        if (text.matches("[0-9]")) return Integer.parseInt(text);
        throw Refusal.badRequest(PRIORITY + " must be asDestination, or from 0 to 9");
    }
}
