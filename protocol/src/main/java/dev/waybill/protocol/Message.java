package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.selector.Fields;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A message, as the one array of bytes that is sent, logged and stored: a header, then the body.
 *
 * <p>The header has a fixed part, then entries. An entry is a {@link Field}'s tag and a value, or a zero, a property's
 * name and a value. A message read from disk for selection alone ends with its header.
 */
public final class Message implements Fields {
    /** Selector fields that give an id in the form of {@link Ids#toText}, whoever sent it. */
    public static final String MSG_ID_FIELD = "JMSMessageID";

    public static final String CORREL_ID_FIELD = "Root.MQMD.CorrelId";

    public static final String XMIT_ID_FIELD = "JMS_Waybill_XmitId";

    static final int HEADER_LENGTH_AT = 0;
    static final int BODY_LENGTH_AT = 4;
    static final int PRIORITY_AT = 8;
    static final int PERSISTENCE_AT = 12;
    static final int PUT_TIME_AT = 13;
    static final int LIFETIME_AT = 21;
    static final int DELAY_AT = 29;
    static final int REPORT_AT = 37;
    static final int MSG_ID_AT = 41;
    static final int ENTRIES_AT = MSG_ID_AT + Ids.LENGTH;
    static final byte PROPERTY_TAG = 0;

    /** Stands in a frame for a long message that has been sent ahead of it, in pieces. */
    public static final Message SENT_AHEAD = new Message(new byte[0]);

    private final byte[] bytes;

    private Message(byte[] bytes) {
        this.bytes = bytes;
    }

    public static MessageBuilder builder() {
        return new MessageBuilder();
    }

    /** A text message with every default. */
    public static Message ofText(String text) {
        return builder().text(text).build();
    }

    /** Takes over bytes that are known to be a message, or a message's header. */
    public static Message wrap(byte[] bytes) {
        return new Message(bytes);
    }

    /** Takes over bytes from a peer, after checking that every accessor will work on them. */
    public static Message parse(byte[] bytes) {
        var _ = check(bytes, 0);
        return new Message(bytes);
    }

    /** Checks the message that runs from {@code start} to the array's end, and returns the set of its fields. */
    static long check(byte[] bytes, int start) {
        int length = bytes.length - start;
        int headerLength = length < ENTRIES_AT ? 0 : BigEndian.getInt(bytes, start + HEADER_LENGTH_AT);
        if (headerLength < ENTRIES_AT
                || headerLength > length
                || BigEndian.getInt(bytes, start + BODY_LENGTH_AT) != length - headerLength) {
            throw new MalformedException("a message whose lengths do not add up");
        }
        Persistence.of(bytes[start + PERSISTENCE_AT]);
        long fields = 0;
        for (Decoder entries = new Decoder(ByteBuffer.wrap(bytes, start + ENTRIES_AT, headerLength - ENTRIES_AT));
                entries.hasMore(); ) {
            byte tag = entries.getByte();
            if (tag == PROPERTY_TAG) entries.skipBytes();
            byte type = entries.skipValue();
            Field<?> field = Field.of(tag);
            if (field == null) continue;
            if (field.valueType != type)
                throw new MalformedException("a message whose field " + tag + " has type " + type);
            fields |= field.bit();
        }
        return fields;
    }

    /** A builder of this message, in which whatever is set takes the place of what it has. */
    public MessageBuilder toBuilder() {
        return new MessageBuilder(this);
    }

    /** The message's own array, not a copy. */
    public byte[] encoded() {
        return bytes;
    }

    /** Whether bytes that were wrapped unchecked are long enough for the header that they state. */
    public boolean hasHeader() {
        return bytes.length >= ENTRIES_AT && headerLength() >= ENTRIES_AT && headerLength() <= bytes.length;
    }

    public int headerLength() {
        return BigEndian.getInt(bytes, HEADER_LENGTH_AT);
    }

    public int bodyLength() {
        return BigEndian.getInt(bytes, BODY_LENGTH_AT);
    }

    public int length() {
        return headerLength() + bodyLength();
    }

    public int priority() {
        return BigEndian.getInt(bytes, PRIORITY_AT);
    }

    public Persistence persistence() {
        return Persistence.of(bytes[PERSISTENCE_AT]);
    }

    public boolean isPersistent() {
        return bytes[PERSISTENCE_AT] == Persistence.PERSISTENT.code;
    }

    /** When the queue manager accepted the put, in milliseconds since 1970. */
    public long putTimeMillis() {
        return BigEndian.getLong(bytes, PUT_TIME_AT);
    }

    /** How long after its put the message expires, or {@link Mqi#MQEI_UNLIMITED}. */
    public long lifetimeMillis() {
        return BigEndian.getLong(bytes, LIFETIME_AT);
    }

    /** {@link Long#MAX_VALUE} if the message never expires. */
    public long expiresAtMillis() {
        long lifetime = lifetimeMillis();
        long at = putTimeMillis() + lifetime;
        return lifetime < 0 || at < lifetime ? Long.MAX_VALUE : at;
    }

    /** How long after its put the message can first be got. */
    public long delayMillis() {
        return BigEndian.getLong(bytes, DELAY_AT);
    }

    /** When the message can first be got, or 0 if it was not delayed. */
    public long dueAtMillis() {
        long delay = delayMillis();
        return delay <= 0 ? 0 : putTimeMillis() + Math.min(delay, Long.MAX_VALUE / 2);
    }

    /** The {@code MQRO_} bits. */
    public int report() {
        return BigEndian.getInt(bytes, REPORT_AT);
    }

    public byte[] msgId() {
        return Arrays.copyOfRange(bytes, MSG_ID_AT, ENTRIES_AT);
    }

    public byte[] correlId() {
        byte[] id = get(Field.CORREL_ID);
        return id == null ? new byte[Ids.LENGTH] : id;
    }

    /** JMSCorrelationID: the sender's text, else the CorrelId as {@code ID:} and hex, else null. */
    public @Nullable String correlationText() {
        String text = get(Field.JMS_CORRELATION_ID);
        if (text != null) return text;
        byte[] id = correlId();
        return Ids.isNone(id) ? null : Ids.toText(id);
    }

    /** JMSTimestamp: the sender's clock if it gave one, else the put time. */
    public long timestampMillis() {
        Long sent = get(Field.JMS_TIMESTAMP);
        return sent == null ? putTimeMillis() : sent;
    }

    public <T> @Nullable T get(Field<T> field) {
        for (Decoder entries = entries(); entries.hasMore(); entries.skipValue()) {
            byte tag = entries.getByte();
            if (tag == field.tag) return field.cast(entries.getValue());
            if (tag == PROPERTY_TAG) entries.skipBytes();
        }
        return null;
    }

    public <T> T get(Field<T> field, T ifAbsent) {
        T value = get(field);
        return value == null ? ifAbsent : value;
    }

    public @Nullable Object property(String name) {
        byte[] wanted = name.getBytes(UTF_8);
        for (Decoder entries = entries(); entries.hasMore(); entries.skipValue()) {
            if (entries.getByte() == PROPERTY_TAG && entries.skipBytesEqualTo(wanted)) return entries.getValue();
        }
        return null;
    }

    /** A new map of every property, in the order in which they were set. */
    public Map<String, @Nullable Object> properties() {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        for (Decoder entries = entries(); entries.hasMore(); ) {
            if (entries.getByte() == PROPERTY_TAG) properties.putIfAbsent(entries.getString(), entries.getValue());
            else entries.skipValue();
        }
        return properties;
    }

    /** The body, with no copy. */
    public ByteBuffer bodyView() {
        return ByteBuffer.wrap(bytes, headerLength(), bodyLength()).slice().asReadOnlyBuffer();
    }

    public byte[] body() {
        return Arrays.copyOfRange(bytes, headerLength(), length());
    }

    /** The body in its own character set, or as UTF-8 if this JDK lacks that. What cannot be decoded is replaced. */
    public String text() {
        return new String(
                bytes, headerLength(), bodyLength(), Objects.requireNonNullElse(Ccsid.charsetOf(this), UTF_8));
    }

    @Override
    public @Nullable Object value(String name) {
        return switch (name) {
            case "JMSCorrelationID" -> selectableCorrelation();
            case MSG_ID_FIELD -> Ids.toText(msgId());

            case "JMSPriority" -> Math.min(priority(), Limits.MAX_PRIORITY);
            case "JMSDeliveryMode" -> isPersistent() ? "PERSISTENT" : "NON_PERSISTENT";
            case "JMSTimestamp" -> timestampMillis();
            case "JMSType" -> get(Field.JMS_TYPE);
            case XMIT_ID_FIELD -> get(Field.XMIT_ID);
            default -> {
                Function<Message, @Nullable Object> field = DescriptorNames.reader(name);
                Object value = field == null ? property(name) : field.apply(this);
                yield value instanceof byte[] || value instanceof Character ? null : value;
            }
        };
    }

    public Message withMsgId(byte[] id) {
        byte[] copy = bytes.clone();
        System.arraycopy(Ids.padded(id), 0, copy, MSG_ID_AT, Ids.LENGTH);
        return new Message(copy);
    }

    /** Settles what the sender left to the queue. Only the queue manager calls this, on its own copy. */
    public void accept(long putTimeMillis, int priority, boolean persistent) {
        BigEndian.putLong(bytes, PUT_TIME_AT, putTimeMillis);
        BigEndian.putInt(bytes, PRIORITY_AT, priority);
        bytes[PERSISTENCE_AT] = (persistent ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT).code;
    }

    /** Refuses a message that no queue could take. */
    public Outcome checkLength() {
        if (bodyLength() > Limits.MAX_BODY_BYTES) {
            return Reason.MSG_TOO_BIG_FOR_Q_MGR.because("the message has " + bodyLength()
                    + " bytes, and the queue manager's MAXMSGL is " + Limits.MAX_BODY_BYTES + "; split it");
        }
        if (headerLength() > Limits.MAX_HEADER_BYTES) {
            return Reason.PROPERTIES_TOO_BIG.because("the properties take " + headerLength()
                    + " bytes, and the limit is " + Limits.MAX_HEADER_BYTES + "; move data into the body");
        }
        return Outcome.OK;
    }

    // Selectors hold hex ids in lower case, so that either case finds the message.
    private @Nullable String selectableCorrelation() {
        String text = get(Field.JMS_CORRELATION_ID);
        if (text == null) return correlationText();
        byte[] id = Ids.fromText(text);
        return id == null ? text : Ids.toText(id);
    }

    Decoder entries() {
        return new Decoder(ByteBuffer.wrap(bytes, ENTRIES_AT, headerLength() - ENTRIES_AT));
    }
}
