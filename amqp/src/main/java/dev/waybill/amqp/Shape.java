package dev.waybill.amqp;

import dev.waybill.protocol.Field;

/**
 * How a message that an AMQP sender gave is put together again. {@link Field#AMQP_SECTIONS} is a shape's number, the
 * length of the sections that come before the stored body, those sections, and the rest. The order here never changes.
 */
enum Shape {
    /** The stored body is only a translation, and the kept sections have the sender's. */
    KEPT,
    DATA,
    STRING,
    BINARY,
    /** A map or a stream, which translates back exactly. */
    TRANSLATED,
    /** The stored body is the sender's sections, as they were encoded. */
    ENCODED;

    static final int PREFIX_BYTES = 1 + Integer.BYTES;

    @SuppressWarnings("EnumOrdinal")
    byte code() {
        return (byte) ordinal();
    }
}
