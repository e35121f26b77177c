package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses an {@link Element}. An XML parser would refuse names and characters that properties may have, and change line
 * ends. This has no declarations, so there are no entities to expand but the five fixed ones and character numbers.
 */
final class ElementReader {
    private static final int MOST_DEPTH = 32;
    private static final String NAME = "[^\\s<>/=&'\"!?]++";
    private static final Pattern START = Pattern.compile("\\s*+<(" + NAME + ")");
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s++(" + NAME + ")\\s*+=\\s*+(?:'([^'<]*+)'|\"([^\"<]*+)\")");
    private static final Pattern START_ENDS = Pattern.compile("\\s*+(/?)>");
    private static final Pattern TEXT = Pattern.compile("[^<]*+");
    private static final Pattern END = Pattern.compile("</(" + NAME + ")\\s*+>");
    private static final Pattern REST = Pattern.compile("\\s*+\\z");
    private static final Pattern REFERENCE =
            Pattern.compile("&(?:(amp|lt|gt|quot|apos)|#(\\d{1,7})|#x(\\p{XDigit}{1,6}));");
    private static final Pattern IN_NAME = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Map<String, String> ENTITIES =
            Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'");

    private final String source;
    private final Matcher matcher;
    private int at;

    private ElementReader(String source) {
        this.source = source;
        this.matcher = START.matcher(source);
    }

    static Element parse(String source) throws MqException {
        ElementReader reader = new ElementReader(source);
        Element root = reader.element(0);
        reader.expect(REST, "nothing more");
        return root;
    }

    /** The name of the outermost element. */
    static String rootOf(String source) throws MqException {
        return new ElementReader(source).expect(START, "an element").group(1);
    }

    private Element element(int depth) throws MqException {
        if (depth == MOST_DEPTH) throw expected("no more than " + MOST_DEPTH + " levels");
        String tag = expect(START, "an element").group(1);
        String name = IN_NAME.matcher(tag)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
        Map<String, String> attributes = new HashMap<>();
        while (takes(ATTRIBUTE))
            attributes.put(matcher.group(1), plain(matcher.group(matcher.group(2) == null ? 3 : 2)));
        List<Element> children = new ArrayList<>();
        if (!expect(START_ENDS, "'>'").group(1).isEmpty()) return new Element(name, attributes, "", children);
        while (true) {
            String text = expect(TEXT, "text").group();
            boolean ends = takes(END);
            if (ends && !matcher.group(1).equals(tag)) throw expected("</" + tag + ">");
            if (ends && children.isEmpty()) return new Element(name, attributes, plain(text), children);
            if (!text.isBlank()) throw expected("either text or elements in <" + tag + ">, and then its end");
            if (ends) return new Element(name, attributes, "", children);
            children.add(element(depth + 1));
        }
    }

    private String plain(String text) throws MqException {
        StringBuilder out = new StringBuilder();
        Matcher reference = REFERENCE.matcher(text);
        int from = 0;
        for (int next; (next = text.indexOf('&', from)) >= 0; from = reference.end()) {
            if (!reference.region(next, text.length()).lookingAt()) throw expected("&amp; for '&'");
            out.append(text, from, next);
            if (reference.group(1) != null) {
                out.append(ENTITIES.get(reference.group(1)));
                continue;
            }
            int code = reference.group(2) == null
                    ? Integer.parseInt(reference.group(3), 16)
                    : Integer.parseInt(reference.group(2));
            if (!Character.isValidCodePoint(code)) throw expected("the number of a character");
            out.appendCodePoint(code);
        }
        return out.append(text, from, text.length()).toString();
    }

    private boolean takes(Pattern pattern) {
        boolean found = matcher.usePattern(pattern).region(at, source.length()).lookingAt();
        if (found) at = matcher.end();
        return found;
    }

    private Matcher expect(Pattern pattern, String what) throws MqException {
        if (takes(pattern)) return matcher;
        throw expected(what);
    }

    private MqException expected(String what) {
        return new MqException(Reason.RFH_ERROR.because("expected " + what + " near character " + at + " of '"
                + source.substring(0, Math.min(source.length(), 40)) + "'"));
    }
}
