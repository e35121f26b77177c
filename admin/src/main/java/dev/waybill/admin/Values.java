package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks what a command gives an attribute against the attribute's domain. */
final class Values {
    private static final List<String> YES_OR_NO = List.of("YES", "NO");

    private Values() {}

    /** Takes all the attributes that a command sets, and returns their values as they are stored. */
    static Map<String, String> take(Parameters parameters, List<Attribute> attributes) throws Mistake {
        Map<String, String> values = new HashMap<>();
        for (Attribute attribute : attributes) {
            String keyword = attribute.keyword();
            if (attribute.domain() instanceof Attribute.Flag) {
                parameters.takeFlag(keyword).ifPresent(set -> values.put(keyword, set ? "YES" : "NO"));
                continue;
            }
            Word word = parameters.take(keyword);
            if (word == null && keyword.equals("TARGET")) word = parameters.take("TARGQ");
            if (word == null) continue;
            if (!attribute.isSettable()) throw word.mistake(keyword + " can be displayed but not set");
            String value =
                    attribute.domain() instanceof Attribute.Several ? several(word) : check(attribute, word.value());
            // A display's mask, loaded again, must not become the secret.
            if (!(attribute.isSecret() && value.equals(Secrets.MASK))) values.put(keyword, value);
        }
        return values;
    }

    /** Whether any is a value that must not be ignored. */
    static Outcome checkHonoured(List<Attribute> attributes, Map<String, String> values) {
        for (Attribute attribute : attributes) {
            String value = values.get(attribute.keyword());
            if (value != null && attribute.refuses(value))
                return Reason.FUNCTION_NOT_SUPPORTED.because(new Item(attribute.keyword(), value).text()
                        + " is refused, since it could not be honoured. " + attribute.meaning());
        }
        return Outcome.OK;
    }

    static String check(Attribute attribute, Word value) throws Mistake {
        String keyword = attribute.keyword();
        Attribute.Domain domain = attribute.domain();
        if (domain instanceof Attribute.Choice choice) return value.oneOf(choice.words(), "a value of " + keyword);
        if (domain instanceof Attribute.Flag) return value.oneOf(YES_OR_NO, "a value of " + keyword);
        if (domain instanceof Attribute.Range range) {
            Long number = value.number();
            String stored = number == null ? value.text().toUpperCase(Locale.ROOT) : number.toString();
            if (attribute.admits(stored)) return stored;
            throw value.mistake(keyword + " must be a number from " + range.least() + " to " + range.most()
                    + (range.words().isEmpty() ? "" : ", or " + String.join(", ", range.words())));
        }
        // MQ pads text with blanks, so those at its end mean nothing.
        String text = value.text().stripTrailing();
        if (domain instanceof Attribute.Name && !text.isEmpty()) value.checkName(text);
        if (domain instanceof Attribute.Text limit && !attribute.admits(text))
            throw value.mistake(keyword + " has " + text.codePointCount(0, text.length())
                    + " characters, and the limit is " + limit.maxLength());
        if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) throw value.mistake("a value cannot have a line break");
        if ((keyword.equals("SSLPEER") || keyword.equals("SSLCERTI")) && !PeerName.isValid(text))
            throw value.mistake(keyword + " takes parts of a distinguished name, such as 'CN=app*,O=Shop'");
        return text;
    }

    /** As a command would give it. */
    static String written(Attribute attribute, String value) {
        Attribute.Domain domain = attribute.domain();
        if (domain instanceof Attribute.Flag) return new Item(attribute.keyword(), !value.equals("NO")).text();
        boolean bare = domain instanceof Attribute.Choice || domain instanceof Attribute.Range;
        return attribute.keyword() + "("
                + (bare
                        ? value
                        : value.isEmpty()
                                ? "' '"
                                : value.lines().map(Values::quoted).collect(Collectors.joining(",")))
                + ")";
    }

    static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String several(Word word) throws Mistake {
        List<String> texts = new ArrayList<>();
        for (Word value : word.several()) texts.add(value.userName());
        return String.join("\n", texts);
    }
}
