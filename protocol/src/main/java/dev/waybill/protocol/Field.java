package dev.waybill.protocol;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of the message descriptor that takes no room unless it is set. Tags are stored, so they never change. */
public final class Field<T> {
    /** Few enough for a set of them to be one long. */
    private static final @Nullable Field<?>[] BY_TAG = new Field<?>[Long.SIZE];

    /** Always {@link Ids#LENGTH} bytes. */
    public static final Field<byte[]> CORREL_ID = bytes(1);

    /** {@link Mqi#MQFMT_STRING} marks a body of text. */
    public static final Field<String> FORMAT = text(2);

    /** A datagram if absent. */
    public static final Field<Integer> MSG_TYPE = number(3);

    public static final Field<String> REPLY_TO_Q = text(4);
    public static final Field<String> REPLY_TO_Q_MGR = text(5);

    /** The whole text of a JMSCorrelationID that {@link #CORREL_ID} alone cannot give back. */
    public static final Field<String> JMS_CORRELATION_ID = text(6);

    public static final Field<String> JMS_TYPE = text(7);

    /** Which kind of Jakarta Messaging body this is, where {@link #FORMAT} does not say. */
    public static final Field<Byte> JMS_BODY = new Field<>(8, Byte.class, ValueType.BYTE);

    /** The sender's clock, which may differ from the put time. */
    public static final Field<Long> JMS_TIMESTAMP = new Field<>(9, Long.class, ValueType.LONG);

    public static final Field<Integer> FEEDBACK = number(10);

    /** Big-endian, 273, if absent. */
    public static final Field<Integer> ENCODING = number(11);

    /** UTF-8, 1208, if absent. */
    public static final Field<Integer> CODED_CHAR_SET_ID = number(12);

    public static final Field<String> USER_IDENTIFIER = text(13);
    public static final Field<byte[]> ACCOUNTING_TOKEN = bytes(14);
    public static final Field<String> APPL_IDENTITY_DATA = text(15);
    public static final Field<Integer> PUT_APPL_TYPE = number(16);
    public static final Field<String> PUT_APPL_NAME = text(17);
    public static final Field<String> APPL_ORIGIN_DATA = text(18);

    /** PutDate and PutTime, in milliseconds since 1970, where they were passed on or set. */
    public static final Field<Long> PUT_TIME = new Field<>(19, Long.class, ValueType.LONG);

    /** Always {@link Ids#LENGTH} bytes. */
    public static final Field<byte[]> GROUP_ID = bytes(20);

    /** 1 if absent. */
    public static final Field<Integer> MSG_SEQ_NUMBER = number(21);

    public static final Field<Integer> OFFSET = number(22);
    public static final Field<Integer> MSG_FLAGS = number(23);
    public static final Field<Integer> ORIGINAL_LENGTH = number(24);

    /** The topic string of a publication. */
    public static final Field<String> TOPIC = text(25);

    /** Set on the copy of a retained publication that a new subscription is given. */
    public static final Field<Boolean> RETAINED = new Field<>(26, Boolean.class, ValueType.BOOLEAN);

    /** JMSReplyTo as a URI, where {@link #REPLY_TO_Q} cannot say it all. */
    public static final Field<String> JMS_REPLY_TO = text(27);

    /** Where a message on a pending queue is going. Blank is the dead-letter queue. */
    public static final Field<String> PENDING_Q = text(28);

    public static final Field<String> PENDING_Q_MGR = text(29);

    /** Set on a message whose sender is a Jakarta Messaging application that wants no MQRFH2 on it. */
    public static final Field<Boolean> JMS_PLAIN = new Field<>(30, Boolean.class, ValueType.BOOLEAN);

    /** Where a message on a transmission queue is going. */
    public static final Field<String> XMIT_Q = text(31);

    public static final Field<String> XMIT_Q_MGR = text(32);

    /** Tells it from every other on that queue, whatever their MsgIds. */
    public static final Field<Long> XMIT_ID = new Field<>(33, Long.class, ValueType.LONG);

    /** How many transmission queues it has been on, this one included. */
    public static final Field<Integer> XMIT_HOPS = number(34);

    /** Set if another instance would do as well: of its cluster queue if true, and of its queue manager alias if false. */
    public static final Field<Boolean> XMIT_UNBOUND = new Field<>(35, Boolean.class, ValueType.BOOLEAN);

    /** What an MQRFH2 held that no other field or property does: its folders as strings, as {@link Encoder} writes them. */
    public static final Field<byte[]> RFH2_FOLDERS = bytes(40);

    /** The sections that an AMQP sender gave besides the header and the body, for an AMQP receiver. */
    public static final Field<byte[]> AMQP_SECTIONS = bytes(41);

    public static final List<Field<?>> IDENTITY_CONTEXT =
            List.of(USER_IDENTIFIER, ACCOUNTING_TOKEN, APPL_IDENTITY_DATA);
    public static final List<Field<?>> ORIGIN_CONTEXT =
            List.of(PUT_APPL_TYPE, PUT_APPL_NAME, APPL_ORIGIN_DATA, PUT_TIME);

    final byte tag;
    final Class<T> type;
    final byte valueType;

    private Field(int tag, Class<T> type, byte valueType) {
        this.tag = (byte) tag;
        this.type = type;
        this.valueType = valueType;
        BY_TAG[tag] = this;
    }

    /** Null for a field from a later release, which is carried along unread. */
    static @Nullable Field<?> of(byte tag) {
        return tag < 0 || tag >= BY_TAG.length ? null : BY_TAG[tag];
    }

    static long setOf(List<Field<?>> fields) {
        return fields.stream().mapToLong(Field::bit).reduce(0, (a, b) -> a | b);
    }

    /** A sender can give an id of any length, and no receiver may trip over that. */
    @Nullable
    T cast(@Nullable Object stored) {
        return type.cast(
                stored instanceof byte[] id && id.length != Ids.LENGTH && (this == CORREL_ID || this == GROUP_ID)
                        ? Arrays.copyOf(id, Ids.LENGTH)
                        : stored);
    }

    long bit() {
        return 1L << tag;
    }

    private static Field<String> text(int tag) {
        return new Field<>(tag, String.class, ValueType.STRING);
    }

    private static Field<Integer> number(int tag) {
        return new Field<>(tag, Integer.class, ValueType.INT);
    }

    private static Field<byte[]> bytes(int tag) {
        return new Field<>(tag, byte[].class, ValueType.BYTES);
    }
}
