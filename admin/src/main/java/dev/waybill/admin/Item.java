package dev.waybill.admin;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One attribute of a displayed object.
 *
 * @param value a number or text, or a Boolean for a flag
 */
record Item(String keyword, Object value) {
    static List<Item> of(Map<String, Object> row) {
        return row.entrySet().stream()
                .map(item -> new Item(item.getKey(), item.getValue()))
                .toList();
    }

    /** Clients choose some values, and these could command a terminal. */
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    String text() {
        if (value instanceof Boolean set) return set ? keyword : "NO" + keyword;
        return keyword + "("
                + (value.toString().isEmpty()
                        ? " "
                        : CONTROL.matcher(value.toString()).replaceAll(" ")) + ")";
    }
}
