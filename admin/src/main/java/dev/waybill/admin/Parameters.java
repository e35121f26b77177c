package dev.waybill.admin;

import dev.waybill.protocol.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command's parameters. The command takes those that it knows, and any that are left over are mistakes. */
final class Parameters {
    private final String command;
    private final Map<String, Word> left = new LinkedHashMap<>();
    private final List<String> known = new ArrayList<>();

    Parameters(String command, List<Word> words) throws Mistake {
        this.command = command;
        for (Word word : words) {
            if (left.put(word.text(), word) != null) throw word.mistake(word.text() + " is given twice");
        }
    }

    @Nullable
    Word take(String keyword) {
        known.add(keyword);
        return left.remove(keyword);
    }

    /** Leaves the keyword if it stands bare. */
    @Nullable
    Word takeIfValued(String keyword) {
        Word word = left.get(keyword);
        return word == null || word.values() == null ? null : take(keyword);
    }

    Word require(String keyword) throws Mistake {
        Word word = take(keyword);
        if (word != null) return word;
        for (Word other : left.values()) {
            if (!Names.suggest(other.text(), List.of(keyword)).isEmpty())
                throw other.mistake(other.text() + " is not a parameter of " + command
                        + Names.suggest(other.text(), List.of(keyword)));
        }
        throw new Mistake(
                1, "", command + " needs " + keyword + (keyword.equals("CHLTYPE") ? ", such as CHLTYPE(SVRCONN)" : ""));
    }

    /** One of some words, of which the first is the default. */
    String takeChoice(String keyword, String... choices) throws Mistake {
        Word word = take(keyword);
        return word == null ? choices[0] : word.value().oneOf(List.of(choices), "a value of " + keyword);
    }

    String takeText(String keyword) throws Mistake {
        Word word = take(keyword);
        return word == null ? "" : word.value().text().strip();
    }

    /** Whether a START, a STOP or a DELETE succeeds if there is nothing for it to do. */
    boolean takeIgnoreState() throws Mistake {
        return takeChoice("IGNSTATE", "NO", "YES").equals("YES");
    }

    boolean takeBare(String keyword) throws Mistake {
        Word word = take(keyword);
        if (word != null) word.checkBare();
        return word != null;
    }

    /** True for the keyword, false for NO and the keyword, and empty for neither. */
    Optional<Boolean> takeFlag(String keyword) throws Mistake {
        Word negation = left.get("NO" + keyword);
        boolean yes = takeBare(keyword);
        boolean no = takeBare("NO" + keyword);
        if (yes && negation != null) throw negation.mistake(negation.text() + " contradicts " + keyword);
        return yes || no ? Optional.of(yes) : Optional.empty();
    }

    void checkAllTaken() throws Mistake {
        Word scope = left.remove("CMDSCOPE");
        if (scope != null && !scope.value().text().isBlank())
            throw scope.mistake("a command runs where it is entered; connect to each member in turn");
        if (left.isEmpty()) return;
        Word word = left.values().iterator().next();
        throw word.mistake(word.text() + " is not a parameter of " + command + Names.suggest(word.text(), known));
    }
}
