package dev.waybill.selector;

import java.util.HexFormat;
import java.util.Locale;

/** Message and correlation ids, which a message presents as {@code ID:} and 48 lower-case hex digits. */
final class Ids {
    private static final String PREFIX = "ID:";
    private static final int LENGTH = PREFIX.length() + 48;

    private Ids() {}

    static boolean isIdField(String field) {
        return field.equals("JMSCorrelationID") || field.equals("JMSMessageID");
    }

    /** Returns the literal as that field would present it. */
    static String normalize(String field, String literal) {
        if (literal.length() != LENGTH || !literal.startsWith(PREFIX) || !isIdField(field)) return literal;
        boolean hasUpperCase = false;
        for (int i = PREFIX.length(); i < LENGTH; i++) {
            char digit = literal.charAt(i);
            if (!HexFormat.isHexDigit(digit)) return literal;
            // Of the hex digits, only A to F lack this bit.
            hasUpperCase |= (digit & 0x20) == 0;
        }
        return hasUpperCase ? PREFIX + literal.substring(PREFIX.length()).toLowerCase(Locale.ROOT) : literal;
    }
}
