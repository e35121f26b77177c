package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes big-endian values into an array that grows. {@link Decoder} reads them. */
public final class Encoder {
    private static final int SLACK_BYTES = 128;
    private byte[] bytes;
    private int size;

    public Encoder(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    /** The bytes written so far, valid until the next write. */
    public ByteBuffer view() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Starts again, and lets go of the array if one large message made it longer than {@code keepBytes}. */
    public void clear(int keepBytes) {
        size = 0;
        if (bytes.length > keepBytes) bytes = new byte[keepBytes];
    }

    public Encoder putByte(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
        return this;
    }

    public Encoder putBoolean(boolean value) {
        return putByte(value ? 1 : 0);
    }

    public Encoder putInt(int value) {
        int at = claim(Integer.BYTES);
        BigEndian.putInt(bytes, at, value);
        return this;
    }

    public Encoder putLong(long value) {
        int at = claim(Long.BYTES);
        BigEndian.putLong(bytes, at, value);
        return this;
    }

    /** Writes a length and then the bytes. */
    public Encoder putBytes(byte[] value) {
        return putInt(value.length).putRaw(value, 0, value.length);
    }

    public Encoder putString(String value) {
        return putBytes(value.getBytes(UTF_8));
    }

    public Encoder putStrings(Map<String, String> values) {
        putInt(values.size());
        values.forEach((key, value) -> putString(key).putString(value));
        return this;
    }

    public Encoder putRaw(byte[] source, int offset, int length) {
        int at = claim(length);
        System.arraycopy(source, offset, bytes, at, length);
        return this;
    }

    /** Writes null, a boxed primitive, a String or a byte array, with its type. */
    public Encoder putValue(@Nullable Object value) {
        if (value == null) return putByte(ValueType.NULL);
        if (value instanceof String v) return putByte(ValueType.STRING).putString(v);
        if (value instanceof Integer v) return putByte(ValueType.INT).putInt(v);
        if (value instanceof Long v) return putByte(ValueType.LONG).putLong(v);
        if (value instanceof byte[] v) return putByte(ValueType.BYTES).putBytes(v);
        if (value instanceof Boolean v) return putByte(ValueType.BOOLEAN).putBoolean(v);
        if (value instanceof Byte v) return putByte(ValueType.BYTE).putByte(v);
        if (value instanceof Short v) return putByte(ValueType.SHORT).putInt(v);
        if (value instanceof Character v) return putByte(ValueType.CHAR).putInt(v);
        if (value instanceof Float v) return putByte(ValueType.FLOAT).putInt(Float.floatToRawIntBits(v));
        if (value instanceof Double v) return putByte(ValueType.DOUBLE).putLong(Double.doubleToRawLongBits(v));
        throw new IllegalArgumentException("a value is a primitive, a String or a byte[], not a "
                + value.getClass().getName());
    }

    void setInt(int at, int value) {
        BigEndian.putInt(bytes, at, value);
    }

    void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, 0, target, at, size);
    }

    private int claim(int length) {
        int at = size;
        if (length > bytes.length - at) {
            // The slack spares a long message a second copy for the few fields after it.
            bytes = Arrays.copyOf(
                    bytes, Math.max(Math.addExact(at + SLACK_BYTES, length), bytes.length + (bytes.length >> 1)));
        }
        size = at + length;
        return at;
    }
}
