package dev.waybill.selector;

import org.jspecify.annotations.Nullable;

/** An arithmetic operator, which overflows and rounds as Java's does. */
enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE;

    /** Returns null, which is unknown, for an integer divided by zero. */
    @Nullable
    Number apply(Number a, Number b) {
        Promotion type = Promotion.of(a, b);
        if (type == Promotion.DOUBLE) return onDoubles(a.doubleValue(), b.doubleValue());
        // A double has over twice a float's precision, so rounding twice gives the float result.
        if (type == Promotion.FLOAT) return (float) onDoubles(a.floatValue(), b.floatValue());
        if (this == DIVIDE && b.longValue() == 0) return null;
        long result = onLongs(a.longValue(), b.longValue());
        if (type == Promotion.INT) return (int) result;
        return result;
    }

    private long onLongs(long a, long b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
    }

    private double onDoubles(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
    }
}
