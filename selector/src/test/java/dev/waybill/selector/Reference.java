package dev.waybill.selector;

import java.util.regex.Pattern;

/** The specification's rules in their plainest form, sharing no code with the evaluator. Null is unknown. */
final class Reference {
    private Reference() {}

    static Object not(Object a) {
        return a instanceof Boolean truth ? !truth : null;
    }

    static Object and(Object a, Object b) {
        if (is(false, a) || is(false, b)) return false;
        return (is(true, a) && is(true, b)) ? true : null;
    }

    static Object or(Object a, Object b) {
        return not(and(not(a), not(b)));
    }

    static boolean is(boolean truth, Object value) {
        return value instanceof Boolean actual && actual == truth;
    }

    static Object compare(String operator, Object a, Object b) {
        if (a == null || b == null) return null;
        if (a instanceof Number x && b instanceof Number y) {
            if (x instanceof Double || y instanceof Double) {
                double p = x.doubleValue();
                double q = y.doubleValue();
                return pick(operator, p < q, p == q, p > q);
            }
            if (x instanceof Float || y instanceof Float) {
                float p = x.floatValue();
                float q = y.floatValue();
                return pick(operator, p < q, p == q, p > q);
            }
            long p = x.longValue();
            long q = y.longValue();
            return pick(operator, p < q, p == q, p > q);
        }
        boolean alike = (a instanceof String && b instanceof String) || (a instanceof Boolean && b instanceof Boolean);
        return alike && (a.equals(b) ? operator.equals("=") : operator.equals("<>"));
    }

    private static boolean pick(String operator, boolean less, boolean equal, boolean greater) {
        if (operator.equals("<>")) return !equal;
        return (less && operator.contains("<"))
                || (equal && operator.contains("="))
                || (greater && operator.contains(">"));
    }

    static Object calculate(char operator, Object a, Object b) {
        if (!(a instanceof Number x && b instanceof Number y)) return null;
        if (x instanceof Double || y instanceof Double) {
            double p = x.doubleValue();
            double q = y.doubleValue();
            return operator == '+' ? p + q : operator == '-' ? p - q : operator == '*' ? p * q : p / q;
        }
        if (x instanceof Float || y instanceof Float) {
            float p = x.floatValue();
            float q = y.floatValue();
            return operator == '+' ? p + q : operator == '-' ? p - q : operator == '*' ? p * q : p / q;
        }
        if (operator == '/' && y.longValue() == 0) return null;
        if (x instanceof Long || y instanceof Long) {
            long p = x.longValue();
            long q = y.longValue();
            return operator == '+' ? p + q : operator == '-' ? p - q : operator == '*' ? p * q : p / q;
        }
        int p = x.intValue();
        int q = y.intValue();
        return operator == '+' ? p + q : operator == '-' ? p - q : operator == '*' ? p * q : p / q;
    }

    static Object negate(Object a) {
        if (a instanceof Double x) return -x;
        if (a instanceof Float x) return -x;
        if (a instanceof Long x) return -x;
        return a instanceof Number x ? -x.intValue() : null;
    }

    /** The escape character is {@code !}. */
    static Object like(Object value, String pattern) {
        if (value == null) return null;
        StringBuilder regex = new StringBuilder();
        int[] points = pattern.codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            if (points[i] == '%') regex.append(".*");
            else if (points[i] == '_') regex.append('.');
            else regex.append(Pattern.quote(Character.toString(points[i] == '!' ? points[++i] : points[i])));
        }
        return value instanceof String text && text.matches(regex.toString());
    }
}
