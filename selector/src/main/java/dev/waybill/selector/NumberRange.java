package dev.waybill.selector;

import dev.waybill.selector.Plan.Lookup;
import java.util.ArrayList;
import java.util.List;

/** The numbers that could satisfy some comparisons: an inclusive range of integers and doubles, and one of floats. */
record NumberRange(double low, double high, float floatLow, float floatHigh) {
    private static final NumberRange ALL = new NumberRange(
            Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);

    /** The values that could stand in that relation to the literal. */
    static NumberRange of(Relation relation, Number literal) {
        return switch (relation) {
            case EQUAL -> of(Relation.AT_LEAST, literal).intersect(of(Relation.AT_MOST, literal));
            case NOT_EQUAL -> ALL;
            case GREATER, AT_LEAST -> from(literal, 1, relation == Relation.GREATER);
            case LESS, AT_MOST -> from(literal, -1, relation == Relation.LESS).negated();
        };
    }

    /** The values from sign times the literal upward. Rounding is symmetric, so an upper bound is this one mirrored. */
    private static NumberRange from(Number literal, int sign, boolean strict) {
        double low = sign * literal.doubleValue();
        if (literal instanceof Float && Math.abs(low) >= 0x1p24) {
            // Integers this large are rounded to be compared with a float, so smaller ones can equal it.
            low = Math.nextDown((float) low);
        } else if (strict && !(literal instanceof Long && Math.abs(low) >= 0x1p53)) {
            // The exception is for longs so large that a greater one can have the same double.
            low = Math.nextUp(low);
        }

        double seenByFloats = sign * (literal instanceof Double ? literal.doubleValue() : literal.floatValue());
        float floatLow = (float) seenByFloats;
        if (strict ? floatLow <= seenByFloats : floatLow < seenByFloats) floatLow = Math.nextUp(floatLow);
        return new NumberRange(low, ALL.high, floatLow, ALL.floatHigh);
    }

    private NumberRange negated() {
        return new NumberRange(-high, -low, -floatHigh, -floatLow);
    }

    NumberRange intersect(NumberRange other) {
        return new NumberRange(
                Math.max(low, other.low),
                Math.min(high, other.high),
                Math.max(floatLow, other.floatLow),
                Math.min(floatHigh, other.floatHigh));
    }

    /** A lookup for each range that is not empty. A bound of NaN empties its range. */
    List<Plan> lookups(String field) {
        IndexKey index = new IndexKey(field, 0);
        List<Plan> lookups = new ArrayList<>(2);
        if (low <= high) lookups.add(new Lookup(index, Keys.ofDouble(low), Keys.ofDouble(high)));
        if (floatLow <= floatHigh) lookups.add(new Lookup(index, Keys.ofFloat(floatLow), Keys.ofFloat(floatHigh)));
        return lookups;
    }
}
