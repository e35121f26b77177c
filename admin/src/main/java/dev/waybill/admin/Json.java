package dev.waybill.admin;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** JSON, an object to a line. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    public static String object(Consumer<JsonGenerator> members) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            members.accept(json);
            json.writeEndObject();
        }
        return text.toString();
    }

    /** The strings and numbers in some JSON, at any depth, by name. */
    public static Map<String, String> strings(String text) {
        Map<String, String> found = new HashMap<>();
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token == JsonToken.VALUE_STRING || token.isNumeric())
                    found.put(json.currentName(), json.getString());
            }
        }
        return found;
    }

    /** The objects within some JSON, as a display's rows are, each with its values as text. */
    public static List<Map<String, String>> objects(String text) {
        List<Map<String, String>> objects = new ArrayList<>();
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            json.nextToken();
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token == JsonToken.START_OBJECT) objects.add(new HashMap<>());
                else if (token.isScalarValue() && !objects.isEmpty())
                    objects.getLast().put(json.currentName(), json.getString());
            }
        }
        return objects;
    }

    /** Writes null, booleans and numbers as such, bytes in base 64, and anything else as its text. */
    public static void write(JsonGenerator json, String name, @Nullable Object value) {
        json.writeName(name);
        switch (value) {
            case Boolean truth -> json.writeBoolean(truth);
            case Float number -> json.writeNumber(number.floatValue());
            case Double number -> json.writeNumber(number.doubleValue());
            case Number number -> json.writeNumber(number.longValue());
            case byte[] bytes -> json.writeBinary(bytes);
            case null -> json.writeNull();
            default -> json.writeString(value.toString());
        }
    }
}
