package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_STRING;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Reason;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns folders into the fields and properties that selectors and Jakarta Messaging read. The rest is kept as it is. */
final class FoldersIn {
    private static final Pattern QUEUE_URI = Pattern.compile("queue://([^/?]*)/([^?]+)");

    private final Folders rest;
    private final Message described;
    private final MessageBuilder builder;

    private FoldersIn(Folders folders, Message described) {
        this.rest = folders;
        this.described = described;
        this.builder = described.toBuilder();
    }

    /** Uses the folders up. */
    static Message apply(Folders folders, Message described, Content content) throws MqException {
        FoldersIn in = new FoldersIn(folders, described);
        in.headers();
        in.properties();
        Content body = in.body(content);
        if (!folders.isEmpty()) {
            Encoder kept = new Encoder(64);
            folders.texts().forEach(kept::putString);
            in.builder.set(Field.RFH2_FOLDERS, kept.toArray());
        }
        return body.writeTo(in.builder).build();
    }

    private void headers() throws MqException {
        take("mcd.Type", type -> builder.set(Field.JMS_TYPE, type));
        take("mqps.Top", topic -> builder.set(Field.TOPIC, topic));
        take("jms.Cid", this::correlation);
        take("jms.Rto", this::replyTo);
        take("jms.Gid", group -> builder.property("JMSXGroupID", group));
        try {
            take("jms.Tms", millis -> builder.set(Field.JMS_TIMESTAMP, Long.valueOf(millis.strip())));
            take("jms.Seq", number -> builder.property("JMSXGroupSeq", Integer.valueOf(number.strip())));
        } catch (NumberFormatException e) {
            throw new MqException(Reason.RFH_ERROR.because("jms.Tms and jms.Seq must be whole numbers"));
        }
        // The descriptor has these, and a copy would go stale when the message is passed on.
        rest.properties.keySet().removeAll(Set.of("jms.Dlv", "jms.Pri", "jms.Exp", "mqps.Ret"));
    }

    private void properties() {
        rest.properties.forEach((name, value) -> {
            if (name.startsWith(Folders.USR)) builder.property(name.substring(Folders.USR.length()), value);
        });
        rest.properties.keySet().removeIf(name -> name.startsWith(Folders.USR));
    }

    private Content body(Content content) throws MqException {
        String domain = String.valueOf(rest.properties.get("mcd.Msd"));
        if (domain.equals(FoldersOut.TEXT) && content.format().isEmpty())
            return new Content(MQFMT_STRING, content.encoding(), content.ccsid(), content.data());
        byte kind = (byte) FoldersOut.DOMAINS.indexOf(domain);
        // A further header or a segment is not the body that mcd.Msd describes.
        boolean isBody =
                (content.format().isEmpty() || content.format().equals(MQFMT_STRING)) && Place.isWhole(described);
        if (domain.equals(FoldersOut.TEXT) || kind < 0 || !isBody) return content;
        if (kind == JmsBody.BYTES && content.format().isEmpty()) return content;
        if (kind == JmsBody.NONE && content.data().length > 0) return content;
        builder.set(Field.JMS_BODY, kind);
        return kind == JmsBody.MAP || kind == JmsBody.STREAM ? XmlBodies.fromXml(kind, content) : content;
    }

    /** MQI applications match on the descriptor's CorrelId, so one that was given stands. */
    private void correlation(String text) {
        if (Ids.isNone(described.correlId())) builder.correlationText(text);
        else if (!text.equals(described.correlationText())) builder.set(Field.JMS_CORRELATION_ID, text);
    }

    private void replyTo(String uri) {
        Matcher queue = QUEUE_URI.matcher(uri);
        String given = described.get(Field.REPLY_TO_Q);
        if (!queue.matches() || (given != null && !given.equals(queue.group(2)))) {
            builder.set(Field.JMS_REPLY_TO, uri);
        } else if (given == null) {
            builder.set(Field.REPLY_TO_Q, queue.group(2));
            if (!queue.group(1).isEmpty()) builder.set(Field.REPLY_TO_Q_MGR, queue.group(1));
        }
    }

    private void take(String name, Consumer<String> use) {
        Object value = rest.properties.remove(name);
        if (value != null) use.accept(value instanceof byte[] id ? Ids.toText(id) : value.toString());
    }
}
