package dev.waybill.http.rest;

import dev.waybill.http.Refusal;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** The header ibm-mq-usr: {@code name;value;type}, with commas between properties. Text in quotes has JSON's escapes. */
final class UserProperties {
    private static final String WORD = "\\s*+(\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\",;]*+)\\s*+";
    private static final Pattern PROPERTY = Pattern.compile(WORD + ";" + WORD + "(?:;\\s*+(\\w++)\\s*+)?(?:,|$)");
    private static final Pattern NAME = Pattern.compile("(?!JMS|Root\\.)[\\p{L}_$][\\p{L}\\p{N}_$.]*+");
    private static final Pattern BARE = Pattern.compile("[\\w$.-]++");

    private UserProperties() {}

    static Map<String, Object> read(List<String> headers) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (String header : headers) {
            String text = Call.textOf(header);
            Matcher next = PROPERTY.matcher(text);
            for (int at = 0; at < text.length(); at = next.end()) {
                if (!next.region(at, text.length()).lookingAt())
                    throw Refusal.badRequest(
                            "ibm-mq-usr must be name;value;type, as in region;\"EU\";string,count;5;integer");
                String name = unquoted(next.group(1));
                if (!NAME.matcher(name).matches())
                    throw Refusal.badRequest(
                            "a property's name is a Java identifier that does not start with JMS, and not " + name);
                String type = next.group(3) == null ? "string" : next.group(3);
                if (properties.put(name, valueOf(name, unquoted(next.group(2)), type)) != null)
                    throw Refusal.badRequest("the property " + name + " is given twice");
            }
        }
        return properties;
    }

    /** Bytes become a string of hex, and a property with no value is left out. */
    static String write(Map<String, @Nullable Object> properties) {
        StringJoiner all = new StringJoiner(",");
        properties.forEach((name, value) -> {
            if (value != null) all.add((BARE.matcher(name).matches() ? name : quoted(name)) + ";" + typed(value));
        });
        return all.toString();
    }

    private static String typed(Object value) {
        if (value instanceof Number || value instanceof Boolean)
            return value + ";" + value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        return quoted(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString()) + ";string";
    }

    private static Object valueOf(String name, String text, String type) {
        try {
            return switch (type.toLowerCase(Locale.ROOT)) {
                case "string" -> text;
                case "boolean" -> truthOf(text);
                case "byte" -> Byte.valueOf(text);
                case "short" -> Short.valueOf(text);
                case "integer" -> Integer.valueOf(text);
                case "long" -> Long.valueOf(text);
                case "float" -> inRange(Float.valueOf(text), text);
                case "double" -> inRange(Double.valueOf(text), text);
                default ->
                    throw Refusal.badRequest("the type of " + name
                            + " must be string, boolean, byte, short, integer, long, float or double");
            };
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest(
                    "the property " + name + " has " + text + ", which its type " + type + " cannot hold");
        }
    }

    private static boolean truthOf(String text) {
        if (!text.matches("(?i)true|false")) throw new IllegalArgumentException();
        return Boolean.parseBoolean(text);
    }

    private static Number inRange(Number number, String text) {
        if (Double.isInfinite(number.doubleValue()) && !text.endsWith("Infinity")) throw new IllegalArgumentException();
        return number;
    }

    private static String unquoted(String word) {
        if (!word.startsWith("\"")) return word.strip();
        try (JsonParser json = JsonBody.FACTORY.createParser(ObjectReadContext.empty(), word)) {
            json.nextToken();
            return json.getString();
        } catch (JacksonException e) {
            throw Refusal.badRequest("in ibm-mq-usr, text in quotes has JSON's escapes: " + e.getOriginalMessage());
        }
    }

    /** JSON would leave DEL as it is, which a header may not have. */
    private static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter < ' ' || letter > '~')
                out.append("\\u").append(HexFormat.of().toHexDigits(letter));
            else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
        }
        return out.append('"').toString();
    }
}
