package dev.waybill.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Splits one command into its keywords, each with its bracketed values. */
final class Lexer {
    /** Room for the longest value that MQSC has, a selector, with the rest of its command. */
    static final int MAX_LENGTH = 32_768;

    private static final char REPLACEMENT = '\uFFFD';

    private final String text;
    private int at;

    private Lexer(String text) {
        this.text = text;
    }

    static List<Word> words(String command) throws Mistake {
        if (command.length() > MAX_LENGTH)
            throw new Mistake(MAX_LENGTH + 1, "", "a command may have at most " + MAX_LENGTH + " characters");
        int undecoded = command.indexOf(REPLACEMENT);
        if (undecoded >= 0) throw new Mistake(undecoded + 1, "", "the text is not UTF-8; save the script as UTF-8");
        Lexer lexer = new Lexer(command);
        List<Word> words = new ArrayList<>();
        while (lexer.skipSeparators()) words.add(lexer.keyword());
        return words;
    }

    private Word keyword() throws Mistake {
        Word word = word();
        if (word.quoted()) throw word.mistake("a keyword is expected, and quoted text belongs in brackets");
        if (at == text.length() && (word.text().equals("+") || word.text().equals("-"))) {
            throw word.mistake("the command is continued, but no line follows");
        }
        if (!skipSeparators() || text.charAt(at) != '(') return word;
        int open = at++;
        List<Word> values = new ArrayList<>();
        while (skipSeparators() && text.charAt(at) != ')' && text.charAt(at) != '(') values.add(word());
        if (at == text.length() || text.charAt(at) == '(')
            throw new Mistake(open + 1, word.text(), "the bracket after " + word.text() + " is not closed");
        at++;
        return new Word(word.text(), false, word.position(), List.copyOf(values));
    }

    private Word word() throws Mistake {
        int start = at;
        char first = text.charAt(at);
        if (first == '\'') return quoted();
        if (first == '(' || first == ')') {
            throw new Mistake(
                    start + 1,
                    String.valueOf(first),
                    first == '(' ? "a keyword must come before this bracket" : "this bracket was not opened");
        }
        while (at < text.length() && !isSeparator(text.charAt(at)) && "()'".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        // Taken as part of the value, such a quote would be stored without complaint.
        if ("\"\u2018\u2019\u201C\u201D".indexOf(first) >= 0)
            throw new Mistake(start + 1, word, "text is quoted with the plain apostrophe, as in 'text'");
        return new Word(word.toUpperCase(Locale.ROOT), false, start + 1, null);
    }

    private Word quoted() throws Mistake {
        int start = at;
        do {
            at = text.indexOf('\'', at + 1) + 1;
            if (at == 0) throw new Mistake(start + 1, "'", "the quote is not closed");
        } while (text.startsWith("'", at));
        return new Word(text.substring(start + 1, at - 1).replace("''", "'"), true, start + 1, null);
    }

    /** Returns whether anything follows them. */
    private boolean skipSeparators() {
        while (at < text.length() && isSeparator(text.charAt(at))) at++;
        return at < text.length();
    }

    private static boolean isSeparator(char c) {
        return c == ',' || Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
