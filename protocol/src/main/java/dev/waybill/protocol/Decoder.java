package dev.waybill.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote. It trusts no length, and throws {@link MalformedException} at a bad one. */
public final class Decoder {
    private final ByteBuffer in;

    /** Reads from the buffer's position to its limit, and moves its position. */
    public Decoder(ByteBuffer in) {
        this.in = in;
    }

    public boolean hasMore() {
        return in.hasRemaining();
    }

    public byte getByte() {
        need(1);
        return in.get();
    }

    public boolean getBoolean() {
        return getByte() != 0;
    }

    public int getInt() {
        need(Integer.BYTES);
        return in.getInt();
    }

    public long getLong() {
        need(Long.BYTES);
        return in.getLong();
    }

    public byte[] getBytes() {
        byte[] value = new byte[need(getInt())];
        in.get(value);
        return value;
    }

    public byte[] getRest() {
        byte[] rest = new byte[in.remaining()];
        in.get(rest);
        return rest;
    }

    public String getString() {
        return new String(getBytes(), UTF_8);
    }

    /** Reads a constant that was written by its name. */
    public <E extends Enum<E>> E getName(Class<E> type) {
        try {
            return Enum.valueOf(type, getString());
        } catch (IllegalArgumentException _) {
            throw new MalformedException("an unknown " + type.getSimpleName());
        }
    }

    /** Reads how many items follow, each of at least this many bytes. */
    public int getCount(int itemBytes) {
        int count = getInt();
        if (count < 0 || count > in.remaining() / itemBytes)
            throw new MalformedException(count + " items where " + in.remaining() + " bytes remain");
        return count;
    }

    public Map<String, String> getStrings() {
        Map<String, String> values = new LinkedHashMap<>();
        for (int count = getInt(); count > 0; count--) values.put(getString(), getString());
        return values;
    }

    public @Nullable Object getValue() {
        byte type = getByte();
        return switch (type) {
            case ValueType.NULL -> null;
            case ValueType.BOOLEAN -> getBoolean();
            case ValueType.BYTE -> getByte();
            case ValueType.SHORT -> (short) getInt();
            case ValueType.CHAR -> (char) getInt();
            case ValueType.INT -> getInt();
            case ValueType.LONG -> getLong();
            case ValueType.FLOAT -> Float.intBitsToFloat(getInt());
            case ValueType.DOUBLE -> Double.longBitsToDouble(getLong());
            case ValueType.STRING -> getString();
            case ValueType.BYTES -> getBytes();
            default -> throw unknown(type);
        };
    }

    /** Steps over a value and returns its type. */
    byte skipValue() {
        byte type = getByte();
        skip(
                switch (type) {
                    case ValueType.NULL -> 0;
                    case ValueType.BOOLEAN, ValueType.BYTE -> 1;
                    case ValueType.SHORT, ValueType.CHAR, ValueType.INT, ValueType.FLOAT -> Integer.BYTES;
                    case ValueType.LONG, ValueType.DOUBLE -> Long.BYTES;
                    case ValueType.STRING, ValueType.BYTES -> getInt();
                    default -> throw unknown(type);
                });
        return type;
    }

    int position() {
        return in.position();
    }

    /** Reads a byte string into the end of a new array that has {@code gap} bytes before it. */
    byte[] getBytesAfter(int gap) {
        byte[] value = new byte[gap + need(getInt())];
        in.get(value, gap, value.length - gap);
        return value;
    }

    /** Reads a byte string into a buffer that must have room for it. */
    void getBytes(ByteBuffer into) {
        int length = need(getInt());
        if (length > into.remaining()) throw new MalformedException("a piece that runs past the end of its message");
        into.put(in.slice(in.position(), length));
        skip(length);
    }

    void skipRest() {
        skip(in.remaining());
    }

    void skipBytes() {
        skip(getInt());
    }

    /** Steps over a byte string and says whether it was this one. */
    boolean skipBytesEqualTo(byte[] wanted) {
        int length = getInt();
        int at = in.position();
        skip(length);
        if (length != wanted.length) return false;
        for (int i = length - 1; i >= 0; i--) {
            if (in.get(at + i) != wanted[i]) return false;
        }
        return true;
    }

    private void skip(int length) {
        in.position(in.position() + need(length));
    }

    private int need(int length) {
        if (length < 0 || length > in.remaining()) {
            throw new MalformedException("a field of " + length + " bytes where " + in.remaining() + " remain");
        }
        return length;
    }

    private static MalformedException unknown(byte type) {
        return new MalformedException("a value of unknown type " + type);
    }
}
