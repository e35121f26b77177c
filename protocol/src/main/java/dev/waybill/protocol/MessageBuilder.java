package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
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

    private long delayMillis;
    private int report;

    /** The message whose entries follow those set here, less the fields and properties that were set or removed. */
    private final @Nullable Message base;

    private long replacedFields;
    private final Set<String> replacedProperties;
    private boolean keepsProperties = true;

    MessageBuilder() {
        base = null;
        replacedProperties = Set.of();
    }

    MessageBuilder(Message base) {
        this.base = base;
        replacedProperties = new HashSet<>();
        priority = base.priority();
        persistence = base.persistence();
        lifetimeMillis = base.lifetimeMillis();
        delayMillis = base.delayMillis();
        report = base.report();
        msgId = base.msgId();
        body(base.encoded(), base.headerLength(), base.encoded().length - base.headerLength());
    }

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

    /** No get finds the message until this long after its put. */
    public MessageBuilder delayMillis(long delayMillis) {
        this.delayMillis = delayMillis;
        return this;
    }

    /** The {@code MQRO_} bits. */
    public MessageBuilder report(int options) {
        this.report = options;
        return this;
    }

    public MessageBuilder msgId(byte[] id) {
        msgId = Ids.padded(id);
        return this;
    }

    public MessageBuilder correlId(byte[] id) {
        return set(Field.CORREL_ID, Ids.padded(id)).without(Field.JMS_CORRELATION_ID);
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
        return without(field);
    }

    /** Gives the field the value that another message has, or none if that has none. */
    public <T> MessageBuilder copy(Field<T> field, Message from) {
        T value = from.get(field);
        return value == null ? without(field) : set(field, value);
    }

    /** Leaves out a field of the message that this builder started from. */
    public MessageBuilder without(Field<?> field) {
        replacedFields |= field.bit();
        return this;
    }

    /** Leaves out the properties of the message that this builder started from. */
    public MessageBuilder withoutProperties() {
        keepsProperties = false;
        return this;
    }

    /** The value is null, a boxed primitive, a String or a byte array. */
    public MessageBuilder property(String name, @Nullable Object value) {
        entries.putByte(Message.PROPERTY_TAG).putString(name).putValue(value);
        if (base != null) replacedProperties.add(name);
        return this;
    }

    public MessageBuilder text(String text) {
        return set(Field.FORMAT, Mqi.MQFMT_STRING)
                .without(Field.CODED_CHAR_SET_ID)
                .without(Field.JMS_BODY)
                .body(text.getBytes(UTF_8));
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
        Encoder entries = base == null ? this.entries : withEntriesOf(base);
        int headerLength = Message.ENTRIES_AT + entries.size();
        byte[] source = body;
        int from = bodyOffset;
        int length = bodyLength;
        byte[] bytes = new byte[Math.addExact(headerLength, length)];
        // A copy that follows the allocation at once spares the JVM filling the array with zeros.
        System.arraycopy(source, from, bytes, headerLength, length);
        BigEndian.putInt(bytes, Message.HEADER_LENGTH_AT, headerLength);
        BigEndian.putInt(bytes, Message.BODY_LENGTH_AT, bodyLength);
        BigEndian.putInt(bytes, Message.PRIORITY_AT, priority);
        bytes[Message.PERSISTENCE_AT] = persistence.code;
        BigEndian.putLong(bytes, Message.LIFETIME_AT, lifetimeMillis);
        BigEndian.putLong(bytes, Message.DELAY_AT, delayMillis);
        BigEndian.putInt(bytes, Message.REPORT_AT, report);
        if (base != null) BigEndian.putLong(bytes, Message.PUT_TIME_AT, base.putTimeMillis());
        System.arraycopy(msgId, 0, bytes, Message.MSG_ID_AT, msgId.length);
        entries.copyTo(bytes, Message.ENTRIES_AT);

        return Message.wrap(bytes);
    }

    private Encoder withEntriesOf(Message original) {
        Encoder all = new Encoder(entries.size() + original.headerLength())
                .putRaw(entries.view().array(), 0, entries.size());
        for (Decoder in = original.entries(); in.hasMore(); ) {
            int start = in.position();
            byte tag = in.getByte();
            Field<?> field = Field.of(tag);
            boolean kept = tag == Message.PROPERTY_TAG
                    ? !replacedProperties.contains(in.getString()) && keepsProperties
                    : field == null || (replacedFields & field.bit()) == 0;
            in.skipValue();
            if (kept) all.putRaw(original.encoded(), start, in.position() - start);
        }
        return all;
    }
}
