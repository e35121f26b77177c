package dev.waybill.selector;

/**
 * Names an index and files messages in it.
 *
 * @param prefixLength how many leading characters of a string count, or 0 for the whole value
 */
public record IndexKey(String field, int prefixLength) {
    /** The key of a message that no lookup in this index can match. */
    public static final long NONE = Long.MIN_VALUE;

    public long keyOf(Fields message) {
        Object value = message.value(field);
        if (value instanceof String text) {
            if (text.length() < prefixLength) return NONE;
            return Keys.ofString(text, prefixLength == 0 ? text.length() : prefixLength);
        }
        if (prefixLength > 0) return NONE;
        if (value instanceof Boolean truth) return Keys.ofBoolean(truth);
        if (!(value instanceof Number number) || Double.isNaN(number.doubleValue())) return NONE;
        return number instanceof Float ? Keys.ofFloat(number.floatValue()) : Keys.ofDouble(number.doubleValue());
    }
}
