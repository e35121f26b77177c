package dev.waybill.selector;

/** The type in which Java would compute with two numbers. */
enum Promotion {
    INT,
    LONG,
    FLOAT,
    DOUBLE;

    static Promotion of(Number a, Number b) {
        if (a instanceof Double || b instanceof Double) return DOUBLE;
        if (a instanceof Float || b instanceof Float) return FLOAT;
        if (a instanceof Long || b instanceof Long) return LONG;
        return INT;
    }
}
