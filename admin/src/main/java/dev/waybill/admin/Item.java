package dev.waybill.admin;

/**
 * One attribute of a displayed object.
 *
 * @param value a number or text, or a Boolean for a flag
 */
record Item(String keyword, Object value) {
    String text() {
        if (value instanceof Boolean set) return set ? keyword : "NO" + keyword;
        return keyword + "(" + (value.toString().isEmpty() ? " " : value) + ")";
    }
}
