package dev.waybill.protocol;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The names under which a selector finds the message descriptor: MQ's own, and those of Jakarta Messaging. */
final class DescriptorNames {
    private static final Map<String, Function<Message, @Nullable Object>> READERS = new HashMap<>();

    static {
        name(Message::report, "Report");
        name(message -> message.get(Field.MSG_TYPE, Mqi.MQMT_DATAGRAM), "MsgType", "JMS_IBM_MsgType");
        name(message -> message.get(Field.FEEDBACK, Mqi.MQFB_NONE), "Feedback", "JMS_IBM_Feedback");
        name(message -> message.get(Field.ENCODING, Ccsid.BIG_ENDIAN), "Encoding", "JMS_IBM_Encoding");
        name(message -> message.get(Field.CODED_CHAR_SET_ID, Ccsid.UTF_8), "CodedCharSetId");
        name(message -> message.get(Field.FORMAT, ""), "Format", "JMS_IBM_Format");
        name(Message::priority, "Priority");
        name(message -> message.isPersistent() ? 1 : 0, "Persistence");
        name(message -> Ids.toText(message.msgId()), "MsgId");
        name(message -> Ids.toText(message.correlId()), "CorrelId");
        name(message -> message.get(Field.REPLY_TO_Q, ""), "ReplyToQ");
        name(message -> message.get(Field.REPLY_TO_Q_MGR, ""), "ReplyToQMgr");
        name(message -> message.get(Field.USER_IDENTIFIER, ""), "UserIdentifier", "JMSXUserID");
        name(message -> message.get(Field.APPL_IDENTITY_DATA, ""), "ApplIdentityData");
        name(message -> message.get(Field.PUT_APPL_TYPE, Mqi.MQAT_NO_CONTEXT), "PutApplType", "JMS_IBM_PutApplType");
        name(message -> message.get(Field.PUT_APPL_NAME, ""), "PutApplName", "JMSXAppID");
        name(message -> message.get(Field.APPL_ORIGIN_DATA, ""), "ApplOriginData");
        name(message -> Ids.toText(message.get(Field.GROUP_ID, new byte[Ids.LENGTH])), "GroupId");
        name(message -> message.get(Field.MSG_SEQ_NUMBER, 1), "MsgSeqNumber");
        name(message -> message.get(Field.OFFSET, 0), "Offset");
        name(message -> message.get(Field.MSG_FLAGS, 0), "MsgFlags");
        name(message -> message.get(Field.ORIGINAL_LENGTH, Mqi.MQOL_UNDEFINED), "OriginalLength");
    }

    private DescriptorNames() {}

    /** Null for the name of a property. */
    static @Nullable Function<Message, @Nullable Object> reader(String name) {
        return name.startsWith("JMS") || name.startsWith("Root.") ? READERS.get(name) : null;
    }

    private static void name(Function<Message, @Nullable Object> reader, String field, String... others) {
        READERS.put("Root.MQMD." + field, reader);
        for (String other : others) READERS.put(other, reader);
    }
}
