package dev.waybill.amqp;

import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedByte;
import org.apache.qpid.protonj2.types.UnsignedInteger;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.UnsignedShort;
import org.jspecify.annotations.Nullable;

/** The names, numbers and value types of the AMQP JMS mapping. */
final class JmsMapping {
    static final Symbol MESSAGE_TYPE = Symbol.valueOf("x-opt-jms-msg-type");
    static final Symbol DESTINATION_TYPE = Symbol.valueOf("x-opt-jms-dest");
    static final Symbol REPLY_TO_TYPE = Symbol.valueOf("x-opt-jms-reply-to");
    static final Symbol DELIVERY_TIME = Symbol.valueOf("x-opt-delivery-time");
    static final Symbol DELIVERY_DELAY = Symbol.valueOf("x-opt-delivery-delay");

    static final byte MESSAGE = 0;
    static final byte OBJECT = 1;
    static final byte MAP = 2;
    static final byte BYTES = 3;
    static final byte STREAM = 4;
    static final byte TEXT = 5;

    static final String SERIALIZED = "application/x-java-serialized-object";
    static final String OCTETS = "application/octet-stream";
    static final String USER_ID = "JMSXUserID";
    static final String GROUP_ID = "JMSXGroupID";
    static final String GROUP_SEQ = "JMSXGroupSeq";

    private JmsMapping() {}

    /** Whether {@link #toAmqp} gives the same value back. */
    static boolean isExact(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Binary
                || value instanceof Byte
                || value instanceof Short
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Float
                || value instanceof Double;
    }

    /** The nearest value that Jakarta Messaging has, or null. */
    static @Nullable Object toJms(@Nullable Object value) {
        if (value instanceof Binary binary) return Objects.requireNonNullElse(binary.asByteArray(), new byte[0]);
        if (isExact(value) || value instanceof Character) return value;
        if (value instanceof Symbol || value instanceof UUID) return value.toString();
        if (value instanceof UnsignedLong big) return big.longValue() < 0 ? null : big.longValue();
        // Some clients send every whole number unsigned, and getInt cannot read a long.
        if (value instanceof UnsignedInteger number && number.intValue() < 0) return number.longValue();
        return value instanceof UnsignedInteger || value instanceof UnsignedShort || value instanceof UnsignedByte
                ? ((Number) value).intValue()
                : null;
    }

    static @Nullable Object toAmqp(@Nullable Object value) {
        return value instanceof byte[] bytes ? new Binary(bytes) : value;
    }

    /** An id as the mapping writes it in a JMSCorrelationID. */
    static String textOf(Object id) {
        if (id instanceof Binary binary)
            return "ID:AMQP_BINARY:"
                    + HexFormat.of().withUpperCase().formatHex((byte[]) Objects.requireNonNull(toJms(binary)));
        return (id instanceof UUID ? "ID:AMQP_UUID:" : id instanceof UnsignedLong ? "ID:AMQP_ULONG:" : "") + id;
    }
}
