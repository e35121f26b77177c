package dev.waybill.protocol;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** MQ's rules for the names of objects. */
public final class Names {
    public static final int MAX_LENGTH = 48;

    /** No name has it, so it can stand between a queue's and a queue manager's. */
    public static final char AT = '@';

    private Names() {}

    public static Outcome check(String name) {
        if (name.isEmpty()) return Reason.OBJECT_NAME_ERROR.because("the name is empty");
        if (name.length() > MAX_LENGTH) {
            return Reason.OBJECT_NAME_ERROR.because("the name " + name.substring(0, MAX_LENGTH) + "... has "
                    + name.length() + " characters, and the limit is " + MAX_LENGTH);
        }
        for (int i = 0; i < name.length(); i++) {
            int c = name.codePointAt(i);
            if ((c < 128 && Character.isLetterOrDigit(c)) || c == '.' || c == '/' || c == '_' || c == '%') continue;
            return Reason.OBJECT_NAME_ERROR.because("the name '" + name + "' has '" + Character.toString(c)
                    + "' at position " + (i + 1) + "; names use A-Z a-z 0-9 . / _ %");
        }
        return Outcome.OK;
    }

    /** A queue on a named queue manager, as an open or a put1 takes it. */
    public static String at(String queue, String queueManager) {
        return queueManager.isEmpty() ? queue : queue + AT + queueManager;
    }

    /** For a queue's name, with or without its queue manager's. */
    public static Outcome checkAddress(String address) {
        int at = address.indexOf(AT);
        if (at < 0) return check(address);
        Outcome queue = check(address.substring(0, at));
        return queue.failed() ? queue : check(address.substring(at + 1));
    }

    /** Returns " (did you mean X?)" if one of the known names is a slip or two away, else nothing. */
    public static String suggest(String name, Collection<String> known) {
        String typed = name.toUpperCase(Locale.ROOT);
        int allowed = typed.length() <= 4 ? 1 : 2;
        record Guess(String name, int slips) {}
        Optional<Guess> best = known.stream()
                .filter(other -> Math.abs(other.length() - typed.length()) <= allowed)
                .map(other -> new Guess(other, editDistance(typed, other.toUpperCase(Locale.ROOT))))
                .filter(guess -> guess.slips() <= allowed)
                .min(Comparator.comparingInt(Guess::slips).thenComparing(Guess::name));
        return best.map(guess -> " (did you mean " + guess.name() + "?)").orElse("");
    }

    private static int editDistance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) row[j] = j;
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
