package dev.waybill.selector;

/** A comparison operator. */
enum Relation {
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST;

    /** Whether only numbers can stand in this relation. */
    boolean isOrdering() {
        return this != EQUAL && this != NOT_EQUAL;
    }

    /** The relation that says the same with its operands swapped. */
    Relation mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
        };
    }

    /** Values of unlike types stand in no relation, not even NOT_EQUAL. */
    boolean holds(Object left, Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            return switch (Promotion.of(a, b)) {
                case INT, LONG -> holdsNumerically(Long.compare(a.longValue(), b.longValue()), 0);
                case FLOAT -> holdsNumerically(a.floatValue(), b.floatValue());
                case DOUBLE -> holdsNumerically(a.doubleValue(), b.doubleValue());
            };
        }
        return !isOrdering() && left.getClass() == right.getClass() && left.equals(right) == (this == EQUAL);
    }

    private boolean holdsNumerically(double left, double right) {
        return switch (this) {
            case EQUAL -> left == right;
            case NOT_EQUAL -> left != right;
            case LESS -> left < right;
            case AT_MOST -> left <= right;
            case GREATER -> left > right;
            case AT_LEAST -> left >= right;
        };
    }
}
