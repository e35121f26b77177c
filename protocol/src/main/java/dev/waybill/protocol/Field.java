package dev.waybill.protocol;

import org.jspecify.annotations.Nullable;

/** A part of the message descriptor that takes no room unless it is set. Tags are stored, so they never change. */
public final class Field<T> {
    private static final @Nullable Field<?>[] BY_TAG = new Field<?>[Byte.MAX_VALUE + 1];

    /** Always {@link Ids#LENGTH} bytes. */
    public static final Field<byte[]> CORREL_ID = new Field<>(1, byte[].class, ValueType.BYTES);

    /** {@link Mqi#MQFMT_STRING} marks a body of UTF-8 text. */
    public static final Field<String> FORMAT = new Field<>(2, String.class, ValueType.STRING);

    /** A datagram if absent. */
    public static final Field<Integer> MSG_TYPE = new Field<>(3, Integer.class, ValueType.INT);

    public static final Field<String> REPLY_TO_Q = new Field<>(4, String.class, ValueType.STRING);
    public static final Field<String> REPLY_TO_Q_MGR = new Field<>(5, String.class, ValueType.STRING);

    /** The whole text of a JMSCorrelationID that {@link #CORREL_ID} alone cannot give back. */
    public static final Field<String> JMS_CORRELATION_ID = new Field<>(6, String.class, ValueType.STRING);

    public static final Field<String> JMS_TYPE = new Field<>(7, String.class, ValueType.STRING);

    /** Which kind of Jakarta Messaging body this is, where {@link #FORMAT} does not say. */
    public static final Field<Byte> JMS_BODY = new Field<>(8, Byte.class, ValueType.BYTE);

    /** The sender's clock, which may differ from the put time. */
    public static final Field<Long> JMS_TIMESTAMP = new Field<>(9, Long.class, ValueType.LONG);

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
        return tag < 0 ? null : BY_TAG[tag];
    }
}
