package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQMF_LAST_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_LAST_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_NONE;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMT_DATAGRAM;
import static dev.waybill.protocol.Mqi.MQMT_REPORT;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a message lies in its group, and a segment in its message.
 *
 * @param group in the form of {@link Ids#toText}
 */
record Place(String group, int sequence, int offset) {
    static final String GROUP = "Root.MQMD.GroupId";
    static final String SEQUENCE = "Root.MQMD.MsgSeqNumber";
    static final String OFFSET = "Root.MQMD.Offset";
    static final int IN_GROUP = MQMF_MSG_IN_GROUP | MQMF_LAST_MSG_IN_GROUP;
    static final int SEGMENTED = MQMF_SEGMENT | MQMF_LAST_SEGMENT;
    static final Place NONE = new Place(Ids.toText(new byte[Ids.LENGTH]), 1, 0);

    static Place of(Message message) {
        byte[] group = message.get(Field.GROUP_ID);
        return new Place(
                group == null ? NONE.group : Ids.toText(group),
                message.get(Field.MSG_SEQ_NUMBER, 1),
                message.get(Field.OFFSET, 0));
    }

    static int flagsOf(Message message) {
        return message.get(Field.MSG_FLAGS, MQMF_NONE);
    }

    static boolean isWhole(Message message) {
        return (flagsOf(message) & SEGMENTED) == 0;
    }

    /** The next piece of the group or, unless {@code wholeGroup}, of the message. Null after the last. */
    static @Nullable Place after(Delivery piece, boolean wholeGroup) {
        Message message = piece.message();
        boolean report = message.get(Field.MSG_TYPE, MQMT_DATAGRAM) == MQMT_REPORT;
        int length = report ? message.get(Field.ORIGINAL_LENGTH, piece.dataLength()) : piece.dataLength();
        Place next = of(message).after(flagsOf(message), length);
        return next == null || wholeGroup || next.offset > 0 ? next : null;
    }

    @Nullable
    Place after(int flags, int length) {
        if ((flags & SEGMENTED) == MQMF_SEGMENT && length > 0) return new Place(group, sequence, offset + length);
        return (flags & IN_GROUP) == MQMF_MSG_IN_GROUP ? new Place(group, sequence + 1, 0) : null;
    }

    /** The selector that finds it. */
    String condition() {
        return GROUP + "='" + group + "' AND " + SEQUENCE + "=" + sequence + " AND " + OFFSET + "=" + offset;
    }

    /** Finds a message again. Its MsgId is not enough, since a descriptor that is used again sends the same one. */
    static GetOptions identifying(Message message, GetOptions how) {
        return how.matchingMsgId(message.msgId())
                .matching(of(message).condition() + " AND " + Message.CORREL_ID_FIELD + "='"
                        + Ids.toText(message.correlId()) + "' AND JMSTimestamp=" + message.timestampMillis());
    }

    MessageBuilder stamp(MessageBuilder builder, int flags) {
        builder.without(Field.GROUP_ID)
                .without(Field.MSG_SEQ_NUMBER)
                .without(Field.OFFSET)
                .without(Field.MSG_FLAGS);
        if (!group.equals(NONE.group)) builder.set(Field.GROUP_ID, groupId());
        if (sequence != 1) builder.set(Field.MSG_SEQ_NUMBER, sequence);
        if (offset != 0) builder.set(Field.OFFSET, offset);
        return flags == MQMF_NONE ? builder : builder.set(Field.MSG_FLAGS, flags);
    }

    void describeIn(MQMD md) {
        md.groupId = groupId();
        md.msgSeqNumber = sequence;
        md.offset = offset;
    }

    byte[] groupId() {
        return Objects.requireNonNull(Ids.fromText(group));
    }
}
