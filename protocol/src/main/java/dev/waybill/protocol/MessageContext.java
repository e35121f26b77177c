package dev.waybill.protocol;

import java.util.Arrays;

/** The identity and origin that a queue manager gives a sender's messages, in place of any that they claim. */
public final class MessageContext {
    /** For messages that have been given theirs already. */
    public static final MessageContext AS_SENT = new MessageContext();

    private static final int IDENTITY_KEPT = Mqi.MQPMO_PASS_IDENTITY_CONTEXT | Mqi.MQPMO_SET_IDENTITY_CONTEXT;
    private static final int ALL_KEPT = Mqi.MQPMO_PASS_ALL_CONTEXT | Mqi.MQPMO_SET_ALL_CONTEXT;
    private static final int CHOICES = IDENTITY_KEPT | ALL_KEPT | Mqi.MQPMO_NO_CONTEXT;
    private static final long FIELDS =
            Field.setOf(Field.IDENTITY_CONTEXT) | Field.setOf(Field.ORIGIN_CONTEXT) | Field.AMQP_SECTIONS.bit();

    /** A message that has these fields and no others. */
    private final Message sample;

    public MessageContext(String user, String application, int applicationType) {
        sample = Message.builder()
                .set(Field.USER_IDENTIFIER, user)
                .set(Field.PUT_APPL_NAME, application)
                .set(Field.PUT_APPL_TYPE, applicationType)
                .build();
    }

    private MessageContext() {
        sample = Message.builder().build();
    }

    /** Gives a message the context that the put options ask for. */
    public Message stamp(Message message, int putOptions) {
        if ((putOptions & ALL_KEPT) != 0 || gap() == 0) return message;
        Message source = (putOptions & Mqi.MQPMO_NO_CONTEXT) != 0 ? AS_SENT.sample : sample;
        MessageBuilder builder = message.toBuilder();
        for (Field<?> field : Field.ORIGIN_CONTEXT) builder.copy(field, source);
        if ((putOptions & IDENTITY_KEPT) == 0) {
            for (Field<?> field : Field.IDENTITY_CONTEXT) builder.copy(field, source);
            // They can name a user, whom an AMQP receiver would believe.
            builder.without(Field.AMQP_SECTIONS);
        }
        return builder.build();
    }

    /** The room to leave before a message that is arriving, so that it need not be copied again. */
    int gap() {
        return sample.headerLength() - Message.ENTRIES_AT;
    }

    /** Checks and stamps the message that follows the gap. */
    Message receive(byte[] bytes, int putOptions) {
        int gap = gap();
        long fields = Message.check(bytes, gap);
        if (gap == 0) return Message.wrap(bytes);
        if ((fields & FIELDS) != 0 || (putOptions & CHOICES) != 0) {
            return stamp(Message.wrap(Arrays.copyOfRange(bytes, gap, bytes.length)), putOptions);
        }
        int headerLength = BigEndian.getInt(bytes, gap + Message.HEADER_LENGTH_AT);
        // Not System.arraycopy: once compiled, a read after an overlapping copy of fixed length has seen the
        // wrong bytes.
        int at = 0;
        for (; at + Long.BYTES <= Message.ENTRIES_AT; at += Long.BYTES)
            BigEndian.putLong(bytes, at, BigEndian.getLong(bytes, gap + at));
        for (; at < Message.ENTRIES_AT; at++) bytes[at] = bytes[gap + at];
        System.arraycopy(sample.encoded(), Message.ENTRIES_AT, bytes, Message.ENTRIES_AT, gap);
        BigEndian.putInt(bytes, Message.HEADER_LENGTH_AT, headerLength + gap);
        return Message.wrap(bytes);
    }
}
