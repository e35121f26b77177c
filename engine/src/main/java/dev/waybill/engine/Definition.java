package dev.waybill.engine;

import java.util.HashMap;
import java.util.Map;

/**
 * An object as MQSC defined it. Values are kept as text by keyword, so new attributes need no new storage format.
 *
 * @param values those that were set, each already checked against its attribute's domain
 */
public record Definition(ObjectType type, String name, Map<String, String> values) {
    public Definition {
        values = Map.copyOf(values);
    }

    public static Definition of(ObjectType type, String name) {
        return new Definition(type, name, Map.of());
    }

    public String get(Attribute attribute) {
        return values.getOrDefault(attribute.keyword(), attribute.initial());
    }

    public Definition with(Map<String, String> changes) {
        Map<String, String> merged = new HashMap<>(values);
        merged.putAll(changes);
        return new Definition(type, name, merged);
    }

    public boolean isSharedQueue() {
        return type == ObjectType.QLOCAL && is(Attribute.QSGDISP, "SHARED");
    }

    int number(Attribute attribute) {
        return Integer.parseInt(get(attribute));
    }

    boolean is(Attribute attribute, String word) {
        return get(attribute).equals(word);
    }
}
