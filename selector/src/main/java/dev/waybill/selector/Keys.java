package dev.waybill.selector;

/**
 * Turns values into index keys. Each kind of value has a space of its own.
 *
 * <pre>
 * negative   integers and doubles, in numeric order
 * from 0     strings, by a 60-bit hash
 * from 2^61  booleans
 * near 2^62  floats, in numeric order
 * </pre>
 *
 * Floats stand apart because an integer literal is rounded to a float before it is compared with one.
 */
final class Keys {
    private static final long DOUBLE_ZERO = -(1L << 62);
    private static final long BOOLEAN_FALSE = 1L << 61;
    private static final long FLOAT_ZERO = 1L << 62;

    private Keys() {}

    static long ofString(String text, int length) {
        long hash = length;
        for (int i = 0; i < length; i++) {
            hash = (hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return (hash * 0xBF58476D1CE4E5B9L) >>> 4;
    }

    static long ofBoolean(boolean value) {
        return value ? BOOLEAN_FALSE + 1 : BOOLEAN_FALSE;
    }

    static boolean isBoolean(long key) {
        return key == ofBoolean(false) || key == ofBoolean(true);
    }

    /** Both zeros share a key. The value is not NaN. */
    static long ofDouble(double value) {
        long magnitude = Double.doubleToRawLongBits(Math.abs(value));
        // One bit must go. Rounding to odd leaves every integer below 2^51 a key that no neighbour shares,
        // so that "n > 4" does not propose the messages with 4.
        long distance = (magnitude >>> 1) | (magnitude & 1);
        return value < 0 ? DOUBLE_ZERO - distance : DOUBLE_ZERO + distance;
    }

    /** Both zeros share a key. The value is not NaN. */
    static long ofFloat(float value) {
        int distance = Float.floatToRawIntBits(Math.abs(value));
        return value < 0 ? FLOAT_ZERO - distance : FLOAT_ZERO + distance;
    }
}
