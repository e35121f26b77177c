package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An element of the XML-like text in MQRFH2 folders and in map and stream bodies. It holds children or a typed value. */
record Element(String name, Map<String, String> attributes, String text, List<Element> children) {
    private static final Map<Class<?>, String> TYPES = Map.of(
            Boolean.class,
            "boolean",
            Byte.class,
            "i1",
            Short.class,
            "i2",
            Integer.class,
            "i4",
            Long.class,
            "i8",
            Float.class,
            "r4",
            Double.class,
            "r8",
            Character.class,
            "char",
            byte[].class,
            "bin.hex");

    /** What an element's name cannot hold is written as XML tools do: _x0020_ for a blank. */
    private static final Pattern UNFIT = Pattern.compile("[\\x00-\\x7f&&[^\\w.$-]]|_(?=x\\p{XDigit}{4})");

    static boolean canHold(@Nullable Object value) {
        return value == null || value instanceof String || TYPES.containsKey(value.getClass());
    }

    /** @param attributes as text, each after a blank */
    static void write(StringBuilder out, String name, String attributes, @Nullable Object value) {
        String tag = UNFIT.matcher(name)
                .replaceAll(c -> "_x" + HexFormat.of().toHexDigits(c.group().charAt(0)) + "_");
        out.append('<').append(tag).append(attributes);
        if (value == null) out.append(" xsi:nil='true'");
        else if (!(value instanceof String))
            out.append(" dt='").append(TYPES.get(value.getClass())).append('\'');
        out.append('>');
        if (value instanceof byte[] bytes)
            out.append(HexFormat.of().withUpperCase().formatHex(bytes));
        else if (value instanceof Boolean truth) out.append(truth ? '1' : '0');
        else if (value != null) out.append(escaped(value.toString()));
        out.append("</").append(tag).append('>');
    }

    static String escaped(String text) {
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                default -> {
                    // A null would end the folder, and half a surrogate pair has no UTF-8.
                    if (c == 0 || Character.getType(c) == Character.SURROGATE)
                        out.append("&#").append(c).append(';');
                    else out.appendCodePoint(c);
                }
            }
        });
        return out.toString();
    }

    @Nullable
    Object value() throws MqException {
        if (List.of("true", "1").contains(attributes.getOrDefault("xsi:nil", ""))) return null;
        String type = attributes.getOrDefault("dt", "string");
        try {
            return switch (type) {
                case "string" -> text;
                case "boolean" -> truth();
                case "i1" -> Byte.valueOf(text.strip());
                case "i2" -> Short.valueOf(text.strip());
                case "i4" -> Integer.valueOf(text.strip());
                case "i8", "int" -> Long.valueOf(text.strip());
                case "r4" -> Float.valueOf(text);
                case "r8" -> Double.valueOf(text);
                case "bin.hex" -> HexFormat.of().parseHex(text.strip());
                case "char" -> character();
                default ->
                    throw new MqException(
                            Reason.RFH_ERROR.because("<" + name + "> has the unknown type '" + type + "'"));
            };
        } catch (IllegalArgumentException e) {
            throw new MqException(Reason.RFH_ERROR.because("the value of <" + name + "> is not of type " + type));
        }
    }

    private Boolean truth() {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private Character character() {
        if (text.length() != 1) throw new IllegalArgumentException();
        return text.charAt(0);
    }
}
