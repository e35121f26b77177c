package dev.waybill.jms;

import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The specification's table of which type may be read as which, for properties, map entries and stream fields. */
final class Conversions {
    private Conversions() {}

    static boolean toBoolean(@Nullable Object value) throws JMSException {
        return value instanceof Boolean truth ? truth : Boolean.parseBoolean(text(value, "boolean"));
    }

    static byte toByte(@Nullable Object value) throws JMSException {
        return value instanceof Byte number ? number : Byte.parseByte(text(value, "byte"));
    }

    static short toShort(@Nullable Object value) throws JMSException {
        if (value instanceof Short || value instanceof Byte) return ((Number) value).shortValue();
        return Short.parseShort(text(value, "short"));
    }

    static int toInt(@Nullable Object value) throws JMSException {
        if (value instanceof Number number && fitsInt(number)) return number.intValue();
        return Integer.parseInt(text(value, "int"));
    }

    static long toLong(@Nullable Object value) throws JMSException {
        if (value instanceof Number number && (number instanceof Long || fitsInt(number))) return number.longValue();
        return Long.parseLong(text(value, "long"));
    }

    static float toFloat(@Nullable Object value) throws JMSException {
        return value instanceof Float number ? number : Float.parseFloat(present(text(value, "float")));
    }

    static double toDouble(@Nullable Object value) throws JMSException {
        if (value instanceof Double || value instanceof Float) return ((Number) value).doubleValue();
        return Double.parseDouble(present(text(value, "double")));
    }

    static char toChar(@Nullable Object value) throws JMSException {
        Object known = present(value);
        if (known instanceof Character letter) return letter;
        throw refusal(known, "char");
    }

    static @Nullable String toText(@Nullable Object value) throws JMSException {
        if (value instanceof byte[]) throw refusal(value, "String");
        return value == null ? null : value.toString();
    }

    /** The same array, not a copy. */
    static byte @Nullable [] toBytes(@Nullable Object value) throws JMSException {
        if (value == null || value instanceof byte[]) return (byte[]) value;
        throw refusal(value, "byte[]");
    }

    static boolean isPropertyValue(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Long
                || value instanceof Double
                || value instanceof Float
                || fitsInt(value);
    }

    /** Checks a value for a map or a stream, and returns one that the caller can no longer change. */
    static @Nullable Object bodyValue(@Nullable Object value) throws JMSException {
        if (value instanceof byte[] bytes) return bytes.clone();
        if (value == null || isPropertyValue(value) || value instanceof Character) return value;
        throw notABodyValue(value);
    }

    static JMSException notABodyValue(Object value) {
        return new MessageFormatException("a body holds primitives, Strings and byte arrays, not a "
                + value.getClass().getName());
    }

    static byte[] slice(byte[] bytes, int offset, int length) {
        return Arrays.copyOfRange(bytes, Objects.checkFromIndexSize(offset, length, bytes.length), offset + length);
    }

    static String checkName(@Nullable String name) {
        if (name == null || name.isEmpty()) throw new IllegalArgumentException("a name must not be null or empty");
        return name;
    }

    private static boolean fitsInt(Object value) {
        return value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static <T> T present(@Nullable T value) {
        if (value == null) throw new NullPointerException("there is no value to convert");
        return value;
    }

    private static @Nullable String text(@Nullable Object value, String wanted) throws JMSException {
        if (value == null || value instanceof String) return (String) value;
        throw refusal(value, wanted);
    }

    private static JMSException refusal(Object value, String wanted) {
        return new MessageFormatException(
                "a value of type " + value.getClass().getSimpleName() + " cannot be read as " + wanted);
    }
}
