package dev.waybill.selector;

import org.jspecify.annotations.Nullable;

/** What a selector sees of a message. */
@FunctionalInterface
public interface Fields {
    /**
     * Returns the property or header of that name as a Boolean, Byte, Short, Integer, Long, Float, Double or String,
     * or null if the message has none.
     */
    @Nullable
    Object value(String name);
}
