package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Message}. Set each field and property once: the first value stands. */
public final class MessageBuilder {
    private static final byte[] EMPTY = {};

    private final Encoder entries = new Encoder(64);
    private int priority = Mqi.MQPRI_PRIORITY_AS_Q_DEF;
    private Persistence persistence = Persistence.AS_Q_DEF;
    private long lifetimeMillis = Mqi.MQEI_UNLIMITED;
    private byte[] msgId = EMPTY;
    private byte[] body = EMPTY;
    private int bodyOffset;
    private int bodyLength;

    MessageBuilder() {}

    public MessageBuilder priority(int priority) {
        this.priority = priority;
        return this;
    }

    public MessageBuilder persistence(Persistence persistence) {
        this.persistence = persistence;
        return this;
    }

    /** MQMD's Expiry, but in milliseconds. */
    public MessageBuilder lifetimeMillis(long lifetimeMillis) {
        this.lifetimeMillis = lifetimeMillis;
        return this;
    }

    public MessageBuilder msgId(byte[] id) {
        msgId = Ids.padded(id);
        return this;
    }

    public MessageBuilder correlId(byte[] id) {
        return set(Field.CORREL_ID, Ids.padded(id));
    }

    /** Sets JMSCorrelationID. {@code ID:} and 48 hex digits is the CorrelId itself; other text gives its first 24 bytes. */
    public MessageBuilder correlationText(String text) {
        byte[] id = Ids.fromText(text);
        correlId(id != null ? id : Arrays.copyOf(text.getBytes(UTF_8), Ids.LENGTH));
        return id != null && !Ids.isNone(id) && Ids.toText(id).equals(text)
                ? this
                : set(Field.JMS_CORRELATION_ID, text);
    }

    public <T> MessageBuilder set(Field<T> field, T value) {
        entries.putByte(field.tag).putValue(value);
        return this;
    }

    /** The value is null, a boxed primitive, a String or a byte array. */
    public MessageBuilder property(String name, @Nullable Object value) {
        entries.putByte(Message.PROPERTY_TAG).putString(name).putValue(value);
        return this;
    }

    public MessageBuilder text(String text) {
        return set(Field.FORMAT, Mqi.MQFMT_STRING).body(text.getBytes(UTF_8));
    }

    public MessageBuilder body(byte[] bytes) {
        return body(bytes, 0, bytes.length);
    }

    /** The bytes are copied by {@link #build}. */
    public MessageBuilder body(byte[] bytes, int offset, int length) {
        body = bytes;
        bodyOffset = offset;
        bodyLength = length;
        return this;
    }

    public Message build() {
        int headerLength = Message.ENTRIES_AT + entries.size();
        byte[] bytes = new byte[Math.addExact(headerLength, bodyLength)];
        BigEndian.putInt(bytes, Message.HEADER_LENGTH_AT, headerLength);
        BigEndian.putInt(bytes, Message.BODY_LENGTH_AT, bodyLength);
        BigEndian.putInt(bytes, Message.PRIORITY_AT, priority);
        bytes[Message.PERSISTENCE_AT] = persistence.code;
        BigEndian.putLong(bytes, Message.LIFETIME_AT, lifetimeMillis);
        System.arraycopy(msgId, 0, bytes, Message.MSG_ID_AT, msgId.length);
        entries.copyTo(bytes, Message.ENTRIES_AT);
        System.arraycopy(body, bodyOffset, bytes, headerLength, bodyLength);
        return Message.wrap(bytes);
    }
}
