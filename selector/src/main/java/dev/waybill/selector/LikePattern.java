package dev.waybill.selector;

import java.util.Arrays;

/** The pattern of a LIKE. Matching takes at most the text's length times the pattern's. */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int ANY_ONE = -2;
    private static final int ANY_RUN = -3;

    /** Code points and wildcards. */
    private final int[] elements;

    private LikePattern(int[] elements) {
        this.elements = elements;
    }

    /** The offset is the pattern's in the selector, for error messages. */
    static LikePattern compile(String pattern, int escape, int offset) throws InvalidSelector {
        int[] elements = new int[pattern.length()];
        int count = 0;
        boolean escaped = false;
        for (int at = 0; at < pattern.length(); ) {
            int next = pattern.codePointAt(at);
            at += Character.charCount(next);
            if (escaped) {
                elements[count++] = next;
                escaped = false;
            } else if (next == escape) {
                escaped = true;
            } else {
                elements[count++] = next == '_' ? ANY_ONE : next == '%' ? ANY_RUN : next;
            }
        }
        if (escaped) throw new InvalidSelector(offset, "this pattern ends with its escape character");
        return new LikePattern(Arrays.copyOf(elements, count));
    }

    /** What every match starts with. */
    String prefix() {
        return new String(elements, 0, firstWildcard());
    }

    boolean hasWildcard() {
        return firstWildcard() < elements.length;
    }

    private int firstWildcard() {
        int index = 0;
        while (index < elements.length && elements[index] >= 0) index++;
        return index;
    }

    boolean matches(String text) {
        // Only the latest % is ever retried: whatever an earlier one could absorb, this one can too.
        int afterRun = -1;
        int runEnd = 0;
        int index = 0;
        int at = 0;
        while (at < text.length()) {
            int next = text.codePointAt(at);
            if (index < elements.length && elements[index] == ANY_RUN) {
                afterRun = ++index;
                if (afterRun == elements.length) return true;
                runEnd = at;
            } else if (index < elements.length && (elements[index] == next || elements[index] == ANY_ONE)) {
                index++;
                at += Character.charCount(next);
            } else if (afterRun >= 0) {
                runEnd += Character.charCount(text.codePointAt(runEnd));
                at = runEnd;
                index = afterRun;
            } else {
                return false;
            }
        }
        while (index < elements.length && elements[index] == ANY_RUN) index++;
        return index == elements.length;
    }
}
