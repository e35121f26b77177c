package dev.waybill.admin;

import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A keyword or a value, with the values in the brackets after it.
 *
 * @param text in upper case, unless it was quoted
 * @param values null if it has no brackets
 */
record Word(
        String text, boolean quoted, int position, @Nullable List<Word> values) {
    private static final int MOST_IN_A_LIST = 256;

    Mistake mistake(String cause) {
        return new Mistake(position, text, cause);
    }

    /** The one value in the brackets. Empty brackets give a blank. */
    Word value() throws Mistake {
        if (values == null) throw mistake(text + " needs a value in brackets");
        if (values.size() > 1)
            throw values.get(1).mistake(text + " takes one value; put quotes around text that has blanks or commas");
        return values.isEmpty() ? new Word("", false, position, null) : values.get(0);
    }

    void checkBare() throws Mistake {
        if (values != null) throw mistake(text + " takes no value here");
    }

    /** Null unless it is a whole number. */
    @Nullable
    Long number() {
        return text.matches("[+-]?\\d{1,18}") ? Long.valueOf(text) : null;
    }

    String name() throws Mistake {
        String name = text.stripTrailing();
        checkName(name);
        return name;
    }

    String userName() throws Mistake {
        String name = text.strip();
        if (name.isEmpty() || name.length() > 1024 || name.chars().anyMatch(Character::isISOControl))
            throw mistake("the name of a user or a group has 1 to 1024 printable characters");
        return name;
    }

    /** All the values in the brackets but the blank ones. */
    List<Word> several() throws Mistake {
        if (values == null) throw mistake(text + " needs its values in brackets");
        List<Word> given =
                values.stream().filter(value -> !value.text.isBlank()).toList();
        if (given.size() > MOST_IN_A_LIST) throw mistake(text + " takes at most " + MOST_IN_A_LIST + " values");
        return given;
    }

    void checkName(String name) throws Mistake {
        Outcome outcome = Names.check(name);
        if (outcome.failed()) throw mistake(outcome.detail());
    }

    String oneOf(List<String> choices, String role) throws Mistake {
        String choice = text.toUpperCase(Locale.ROOT);
        if (choices.contains(choice)) return choice;
        throw notAmong(choices, role);
    }

    Mistake notAmong(Collection<String> choices, String role) {
        return mistake(
                "this is not " + role + Names.suggest(text, choices) + "; use one of " + String.join(", ", choices));
    }
}
