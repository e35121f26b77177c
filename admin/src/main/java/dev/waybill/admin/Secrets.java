package dev.waybill.admin;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.ObjectType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hides the secrets in a command, for wherever it is repeated. */
public final class Secrets {
    static final String MASK = "********";

    private static final String KEYWORDS = Stream.of(ObjectType.values())
            .flatMap(type -> Attribute.of(type).stream())
            .filter(Attribute::isSecret)
            .map(Attribute::keyword)
            .distinct()
            .collect(Collectors.joining("|", "\\b(?:", ")"));
    private static final String TO_THE_BRACKET = "((?:'[^']*+'?+|[^)'])*+)";

    /** With the slips that people make: an equals sign, or no bracket. */
    private static final Pattern VALUE = Pattern.compile(
            "(" + KEYWORDS + "(?:[\\s,]*+\\(|\\s*+=|\\s++(?=['\"])))" + TO_THE_BRACKET, Pattern.CASE_INSENSITIVE);

    private static final Pattern QUOTED_OR_VALUE = Pattern.compile(
            "'[^']*+'|(" + KEYWORDS + "[\\s\\p{Z}\\x1C-\\x1F,]*+\\()" + TO_THE_BRACKET, Pattern.CASE_INSENSITIVE);

    private Secrets() {}

    public static String masked(String command) {
        return VALUE.matcher(command)
                .replaceAll(found -> found.group(2).replace("'", "").isBlank() ? "$0" : "$1" + MASK);
    }

    /** For a command that is well formed. Quoted text that only looks like a secret hides nothing from the audit log. */
    static String maskedExactly(String command) {
        return QUOTED_OR_VALUE.matcher(command).replaceAll(found -> found.group(1) == null ? "$0" : "$1" + MASK);
    }

    /** Whether a position, counted from 1, may be in a secret. A quote out of place can put any later word in one. */
    static boolean mayCover(String command, int position) {
        Matcher found = VALUE.matcher(command);
        while (found.find()) {
            if (position > (found.group(1).endsWith("=") ? found.start() : found.start(2))
                    && (position <= found.end(2) + 1
                            || found.group(2).contains("'")
                                    != found.group(2).strip().endsWith("'"))) return true;
        }
        return false;
    }
}
