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
        return message.value(field) instanceof String text ? text.hashCode() : NONE;
    }
}
