package dev.waybill.selector;

import java.util.Locale;
import java.util.regex.Pattern;

/** Java's syntax for unsigned numbers, except that every exact number is a long. */
final class NumberLiteral {
    private static final String DIGITS = "[0-9](?:[0-9_]*[0-9])?";
    private static final String HEX_DIGITS = "[0-9a-f](?:[0-9a-f_]*[0-9a-f])?";
    private static final Pattern EXACT =
            Pattern.compile("(?:" + DIGITS + "|0x" + HEX_DIGITS + "|0b[01](?:[01_]*[01])?)l?");
    private static final Pattern APPROXIMATE = Pattern.compile("(?:" + mantissa(DIGITS) + "(?:e[+-]?" + DIGITS + ")?|0x"
            + mantissa(HEX_DIGITS) + "p[+-]?" + DIGITS + ")[fd]?");
    private static final Pattern ZERO = Pattern.compile("(?:[0.]+(?:e.*)?|0x[0.]+p.*)[fd]?");
    private static final String LONG_MIN_MAGNITUDE = "9223372036854775808";
    private static final int DIGITS_THAT_ALWAYS_FIT = 18;

    private NumberLiteral() {}

    private static String mantissa(String digits) {
        return "(?:" + digits + "(?:\\.(?:" + digits + ")?)?|\\." + digits + ")";
    }

    static boolean isLongMinMagnitude(String literal) {
        if (literal.length() < LONG_MIN_MAGNITUDE.length()) return false;
        String lower = literal.toLowerCase(Locale.ROOT);
        return EXACT.matcher(lower).matches() && exactDigits(lower).equals(LONG_MIN_MAGNITUDE);
    }

    /** Returns a Long, Float or Double. The offset is for error messages. */
    static Number parse(String literal, int offset) throws InvalidSelector {
        if (isShortDecimal(literal)) return Long.parseLong(literal);
        String lower = literal.toLowerCase(Locale.ROOT);
        if (EXACT.matcher(lower).matches()) return exact(exactDigits(lower), offset);
        if (APPROXIMATE.matcher(lower).matches()) return approximate(lower.replace("_", ""), offset);
        throw new InvalidSelector(offset, "this is not a number, and a name cannot start with a digit");
    }

    static InvalidSelector tooLarge(int offset) {
        return new InvalidSelector(offset, "this number is outside the range of a long");
    }

    private static boolean isShortDecimal(String literal) {
        if (literal.length() > DIGITS_THAT_ALWAYS_FIT) return false;
        for (int i = 0; i < literal.length(); i++) {
            if (literal.charAt(i) < '0' || literal.charAt(i) > '9') return false;
        }
        return literal.charAt(0) != '0' || literal.length() == 1;
    }

    private static String exactDigits(String literal) {
        return literal.replace("_", "").replace("l", "");
    }

    private static long exact(String digits, int offset) throws InvalidSelector {
        try {
            if (digits.startsWith("0x")) return Long.parseUnsignedLong(digits.substring(2), 16);
            if (digits.startsWith("0b")) return Long.parseUnsignedLong(digits.substring(2), 2);
            if (!digits.startsWith("0")) return Long.parseLong(digits);
            if (digits.contains("8") || digits.contains("9")) {
                throw new InvalidSelector(offset, "a number with a leading 0 is octal, so it cannot contain 8 or 9");
            }
            return Long.parseUnsignedLong(digits, 8);
        } catch (NumberFormatException e) {
            throw tooLarge(offset);
        }
    }

    private static Number approximate(String literal, int offset) throws InvalidSelector {
        boolean single = literal.endsWith("f");
        double value = single ? Float.parseFloat(literal) : Double.parseDouble(literal);
        if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(literal).matches())) {
            throw new InvalidSelector(offset, "this number is outside the range of a " + (single ? "float" : "double"));
        }
        if (single) return (float) value;
        return value;
    }
}
