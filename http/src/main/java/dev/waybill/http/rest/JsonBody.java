package dev.waybill.http.rest;

import dev.waybill.http.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** A JSON object that a caller sent. Each member is text, a list of texts, or another of these. A null is left out. */
record JsonBody(Map<String, Object> members) {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    static JsonBody of(byte[] body) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), body)) {
            if (json.nextToken() != JsonToken.START_OBJECT) throw Refusal.badRequest("the body must be a JSON object");
            JsonBody object = read(json);
            if (json.nextToken() != null) throw Refusal.badRequest("the body must be just one JSON object");
            return object;
        } catch (JacksonException e) {
            throw Refusal.badRequest("the body is not JSON: " + e.getOriginalMessage());
        }
    }

    /** A misspelt member would otherwise change a command without a word. */
    JsonBody only(String... names) {
        Set<String> known = Set.of(names);
        for (String name : members.keySet()) {
            if (!known.contains(name))
                throw Refusal.badRequest(name + " is not expected here; use " + String.join(", ", names));
        }
        return this;
    }

    String required(String name) {
        if (members.get(name) instanceof String text) return text;
        throw Refusal.badRequest("the body needs " + name + ", as a string");
    }

    /** One text counts as a list of one, and an absent member as an empty list. */
    List<String> texts(String name) {
        Object value = members.getOrDefault(name, List.of());
        if (value instanceof JsonBody) throw Refusal.badRequest(name + " must be a string, a number or a list of them");
        return value instanceof List<?> list
                ? list.stream().map(String.class::cast).toList()
                : List.of((String) value);
    }

    /** Empty if it is absent. */
    JsonBody object(String name) {
        if (members.getOrDefault(name, new JsonBody(Map.of())) instanceof JsonBody object) return object;
        throw Refusal.badRequest(name + " must be an object");
    }

    private static JsonBody read(JsonParser json) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (String name; (name = json.nextName()) != null; ) {
            JsonToken token = json.nextToken();
            if (token == JsonToken.START_OBJECT) members.put(name, read(json));
            else if (token == JsonToken.START_ARRAY) members.put(name, readList(json, name));
            else if (token != JsonToken.VALUE_NULL) members.put(name, json.getString());
        }
        return new JsonBody(members);
    }

    private static List<String> readList(JsonParser json, String name) {
        List<String> texts = new ArrayList<>();
        for (JsonToken token; (token = json.nextToken()) != JsonToken.END_ARRAY; texts.add(json.getString())) {
            if (token != JsonToken.VALUE_STRING && !token.isNumeric())
                throw Refusal.badRequest(name + " may hold only strings and numbers");
        }
        return texts;
    }
}
