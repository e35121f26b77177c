package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_STRING;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a message's fields and properties as the folders of an MQRFH2. */
final class FoldersOut {
    static final String TEXT = "jms_text";

    /** The mcd.Msd of each {@link JmsBody}, by its number. */
    static final List<String> DOMAINS = List.of("jms_none", "jms_map", "jms_stream", "jms_object", TEXT, "jms_bytes");

    private static final List<Field<?>> OF_JMS =
            List.of(Field.JMS_TIMESTAMP, Field.JMS_BODY, Field.JMS_TYPE, Field.JMS_CORRELATION_ID, Field.JMS_REPLY_TO);
    private static final Map<String, String> IN_JMS = Map.of("JMSXGroupID", "jms.Gid", "JMSXGroupSeq", "jms.Seq");
    private static final int JMS_DEFAULT_PRIORITY = 4;

    private FoldersOut() {}

    static Folders of(Message message, String queue) {
        Folders folders = new Folders();
        Map<String, @Nullable Object> all = folders.properties;
        if (OF_JMS.stream().anyMatch(field -> message.get(field) != null)) headers(message, queue, all);
        message.properties().forEach((name, value) -> {
            if (IN_JMS.containsKey(name)) add(all, IN_JMS.get(name), value);
            else if (!name.isEmpty()) all.put(Folders.USR + name, value);
        });
        add(all, "mqps.Top", message.get(Field.TOPIC));
        if (message.get(Field.RETAINED, false)) all.put("mqps.Ret", true);
        Folders kept = kept(message);
        all.putAll(kept.properties);
        folders.others.addAll(kept.others);
        return folders;
    }

    private static void headers(Message message, String queue, Map<String, @Nullable Object> all) {
        byte kind = message.get(
                Field.JMS_BODY, MQFMT_STRING.equals(message.get(Field.FORMAT)) ? JmsBody.NULL_TEXT : JmsBody.BYTES);
        all.put("mcd.Msd", DOMAINS.get(kind >= 0 && kind < DOMAINS.size() ? kind : JmsBody.BYTES));
        add(all, "mcd.Type", message.get(Field.JMS_TYPE));
        String topic = message.get(Field.TOPIC);
        add(all, "jms.Dst", topic == null ? "queue:///" + queue : "topic://" + topic);
        String replyTo = message.get(Field.REPLY_TO_Q);
        if (replyTo != null) add(all, "jms.Rto", "queue://" + message.get(Field.REPLY_TO_Q_MGR, "") + "/" + replyTo);
        add(all, "jms.Rto", message.get(Field.JMS_REPLY_TO));
        add(all, "jms.Tms", message.timestampMillis());
        if (message.expiresAtMillis() != Long.MAX_VALUE) add(all, "jms.Exp", message.expiresAtMillis());
        add(all, "jms.Cid", message.get(Field.JMS_CORRELATION_ID));
        if (message.priority() != JMS_DEFAULT_PRIORITY) add(all, "jms.Pri", message.priority());
        add(all, "jms.Dlv", message.isPersistent() ? 2 : 1);
    }

    private static Folders kept(Message message) {
        Folders kept = new Folders();
        try {
            for (Decoder in = new Decoder(ByteBuffer.wrap(message.get(Field.RFH2_FOLDERS, new byte[0])));
                    in.hasMore(); ) kept.add(in.getString());
        } catch (MqException | MalformedException e) {
            // Only a sender that set the field by hand can cause this, and its message must not block the queue.
            System.getLogger(FoldersOut.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Left out malformed MQRFH2 folders of " + Ids.toText(message.msgId()),
                            e);
        }
        return kept;
    }

    /** The defined folders give no types. */
    private static void add(Map<String, @Nullable Object> all, String name, @Nullable Object value) {
        if (value != null) all.put(name, value.toString());
    }
}
