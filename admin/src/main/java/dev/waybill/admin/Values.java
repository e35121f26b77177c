package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks what a command gives an attribute against the attribute's domain. */
final class Values {
    private static final List<String> YES_OR_NO = List.of("YES", "NO");

    private Values() {}

    /** Takes all the attributes that a command sets, and returns their values as they are stored. */
    static Map<String, String> take(Request request) throws Mistake {
        Map<String, String> values = new HashMap<>();
        for (Attribute attribute : request.subject().attributes().values()) {
            String keyword = attribute.keyword();
            if (attribute.domain() instanceof Attribute.Flag) {
                request.parameters().takeFlag(keyword).ifPresent(set -> values.put(keyword, set ? "YES" : "NO"));
                continue;
            }
            Word word = request.parameters().take(keyword);
            if (word == null) continue;
            if (attribute.domain() instanceof Attribute.Status || attribute.domain() instanceof Attribute.Given)
                throw word.mistake(keyword + " can be displayed but not set");
            values.put(keyword, check(attribute, word.value()));
        }
        return values;
    }

    static String check(Attribute attribute, Word value) throws Mistake {
        String keyword = attribute.keyword();
        Attribute.Domain domain = attribute.domain();
        if (domain instanceof Attribute.Choice choice) return value.oneOf(choice.words(), "a value of " + keyword);
        if (domain instanceof Attribute.Flag) return value.oneOf(YES_OR_NO, "a value of " + keyword);
        if (domain instanceof Attribute.Range range) {
            Long number = value.number();
            if (number != null && number >= range.least() && number <= range.most()) return number.toString();
            throw value.mistake(keyword + " must be a number from " + range.least() + " to " + range.most());
        }
        // MQ pads text with blanks, so those at its end mean nothing.
        String text = value.text().stripTrailing();
        if (domain instanceof Attribute.Name && !text.isEmpty()) value.checkName(text);
        int length = text.codePointCount(0, text.length());
        if (domain instanceof Attribute.Text limit && length > limit.maxLength()) {
            throw value.mistake(keyword + " has " + length + " characters, and the limit is " + limit.maxLength());
        }
        return text;
    }
}
