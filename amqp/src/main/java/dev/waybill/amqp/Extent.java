package dev.waybill.amqp;

import java.nio.ByteBuffer;
import org.apache.qpid.protonj2.codec.EncodingCodes;
import org.apache.qpid.protonj2.types.transport.AmqpError;

/** Finds where an encoded value ends, and checks its sizes, counts and nesting before a decoder allocates for them. */
final class Extent {
    static final int MAX_VALUES = 1_000_000;
    private static final int MAX_DEPTH = 24;

    /** A hash map cannot order these, so keys that were made to collide would take quadratic time to decode. */
    private static final int MAX_UNORDERED_KEYS = 256;

    private final byte[] bytes;
    private int unorderedKeys;
    private int walked;
    private long unwalked;

    Extent(byte[] bytes) {
        this.bytes = bytes;
    }

    int endOfValue(int at) throws Refusal {
        return value(at, bytes.length, 0);
    }

    /** Whether what it has seen is small enough to become objects. An array of numbers may not be, nor a map. */
    boolean isDecodable() {
        return walked + unwalked <= MAX_VALUES && unorderedKeys <= MAX_UNORDERED_KEYS;
    }

    private int value(int at, int limit, int depth) throws Refusal {
        int codeAt = endOfDescriptors(at, limit, depth);
        return data(bytes[codeAt] & 0xFF, codeAt + 1, limit, depth);
    }

    private int endOfDescriptors(int from, int limit, int depth) throws Refusal {
        int at = from;
        for (int nested = depth; ; nested++) {
            if (nested > MAX_DEPTH) throw malformed("values nested more than " + MAX_DEPTH + " deep");
            need(at, 1, limit);
            if (bytes[at] != EncodingCodes.DESCRIBED_TYPE_INDICATOR) return at;
            at = value(at + 1, limit, nested + 1);
        }
    }

    /** A code's upper four bits say how its data is laid out. */
    private int data(int code, int at, int limit, int depth) throws Refusal {
        if (++walked > MAX_VALUES) throw malformed("more than " + MAX_VALUES + " values");
        int layout = code >> 4;
        if (layout < 4) throw malformed("a value of unknown type " + code);
        if (layout < 0xA) return need(at, fixedWidth(layout), limit);
        int width = layout % 2 == 0 ? 1 : Integer.BYTES;
        int end = need(at + width, number(at, width, limit), limit);
        if (layout < 0xC) return end;
        long count = number(at + width, width, end);
        int next = at + 2 * width;
        if (layout < 0xE) {
            boolean map = (byte) code == EncodingCodes.MAP8 || (byte) code == EncodingCodes.MAP32;
            for (int first = next, i = 0; i < count; i++) {
                int start = next;
                next = value(start, end, depth + 1);
                if (map && i % 2 == 0 && !areOrdered(bytes[first], bytes[start])) unorderedKeys++;
            }
        } else {
            next = elements(count, next, end, depth + 1);
        }
        if (next != end) throw malformed("a list, map or array whose size and count disagree");
        return end;
    }

    private int elements(long count, int at, int limit, int depth) throws Refusal {
        int codeAt = endOfDescriptors(at, limit, depth);
        int code = bytes[codeAt] & 0xFF;
        int next = codeAt + 1;
        if (code >> 4 >= 4 && code >> 4 < 0xA) {
            unwalked += count;
            return need(next, count * fixedWidth(code >> 4), limit);
        }
        for (long i = 0; i < count; i++) next = data(code, next, limit, depth);
        return next;
    }

    /** Whether keys with these codes are both strings, or both symbols. */
    private static boolean areOrdered(byte one, byte other) {
        return switch (one) {
            case EncodingCodes.STR8, EncodingCodes.STR32 -> other == EncodingCodes.STR8 || other == EncodingCodes.STR32;
            case EncodingCodes.SYM8, EncodingCodes.SYM32 -> other == EncodingCodes.SYM8 || other == EncodingCodes.SYM32;
            default -> false;
        };
    }

    private static int fixedWidth(int layout) {
        return layout == 4 ? 0 : 1 << (layout - 5);
    }

    private long number(int at, int width, int limit) throws Refusal {
        need(at, width, limit);
        return width == 1
                ? bytes[at] & 0xFF
                : Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt(at));
    }

    private static int need(int at, long length, int limit) throws Refusal {
        if (length > limit - at) throw malformed("a value of " + length + " bytes where " + (limit - at) + " remain");
        return at + (int) length;
    }

    private static Refusal malformed(String what) {
        return new Refusal(AmqpError.DECODE_ERROR, "received " + what);
    }
}
