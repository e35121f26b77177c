package dev.waybill.admin;

import java.util.List;
import java.util.regex.Pattern;

/** Splits a command line for a program that is run with no shell. */
public final class Arguments {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\S)++");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    private Arguments() {}

    /** At blanks outside quotes, which are dropped. No other character is special. */
    public static List<String> split(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
                .toList();
    }
}
