package dev.waybill.engine;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object as MQSC defined it. Values are kept as text by keyword, so new attributes need no new storage format.
 *
 * @param values those that were set, each already checked against its attribute's domain
 */
public record Definition(ObjectType type, String name, Map<String, String> values) {
    private static final List<String> SETTABLE =
            List.of("GET", "PUT", "TRIGGER", "TRIGTYPE", "TRIGDPTH", "TRIGMPRI", "TRIGDATA", "DISTL");

    public Definition {
        values = Map.copyOf(values);
    }

    public static Definition of(ObjectType type, String name) {
        return new Definition(type, name, Map.of());
    }

    public String get(Attribute attribute) {
        return values.getOrDefault(attribute.keyword(), attribute.initial());
    }

    public String get(String keyword) {
        String value = values.get(keyword);
        return value != null ? value : attribute(keyword).initial();
    }

    public boolean is(String keyword, String word) {
        return get(keyword).equals(word);
    }

    public int number(String keyword) {
        return Integer.parseInt(get(keyword));
    }

    public List<String> list(String keyword) {
        return get(keyword).lines().toList();
    }

    /** Those that an object of its type and variant has. */
    public List<Attribute> attributes() {
        return Attribute.of(type, variant());
    }

    /** Its CHLTYPE, AUTHTYPE or TYPE, if its attributes depend on one. */
    public String variant() {
        String keyword = type.variantKeyword();
        return keyword.isEmpty() ? "" : get(Attribute.named(type, keyword));
    }

    public Definition with(String keyword, String value) {
        return with(Map.of(keyword, value));
    }

    public Definition with(Map<String, String> changes) {
        Map<String, String> merged = new HashMap<>(values);
        merged.putAll(changes);
        return new Definition(type, name, merged);
    }

    /** Whether it ends with a handle, and so is never logged. */
    public boolean isPassing() {
        return type == ObjectType.SUB
                ? is(Attribute.DURABLE, "NO")
                : type == ObjectType.QLOCAL && is(Attribute.LOCAL_DEFTYPE, "TEMPDYN");
    }

    /** As a display shows it. A DEPTH trigger that has fired is off until it is set again. */
    public String displayed(Attribute attribute) {
        String value = get(attribute);
        return attribute.domain() instanceof Attribute.Flag && !value.equals("YES") ? "NO" : value;
    }

    public boolean isSharedQueue() {
        return type == ObjectType.QLOCAL && is(Attribute.QSGDISP, "SHARED");
    }

    /** What MQINQ gives: the name, the type and each attribute. */
    Map<String, String> shown(@Nullable QueueStatus status) {
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put(type == ObjectType.QMGR ? "QMNAME" : "QUEUE", name);
        shown.put("TYPE", type.name());
        for (Attribute attribute : attributes()) {
            if (!attribute.isSecret()) shown.put(attribute.keyword(), displayed(attribute));
        }
        if (status != null) status.values().forEach((keyword, value) -> shown.replace(keyword, value.toString()));
        return shown;
    }

    /** Whether MQSET may make these changes. */
    Outcome checkSettable(Map<String, String> changes) {
        for (Map.Entry<String, String> change : changes.entrySet()) {
            String keyword = change.getKey();
            if (!SETTABLE.contains(keyword)
                    || attributes().stream()
                            .noneMatch(attribute -> attribute.keyword().equals(keyword)))
                return Reason.SELECTOR_ERROR.because(
                        "an application can set " + String.join(", ", SETTABLE) + " where a queue has them; use ALTER");
            if (attribute(keyword).admits(change.getValue())) continue;
            return (keyword.startsWith("TRIG") ? Reason.SELECTOR_ERROR : Reason.INHIBIT_VALUE_ERROR)
                    .because("that is not a value of " + keyword);
        }
        return Outcome.OK;
    }

    public int number(Attribute attribute) {
        return Integer.parseInt(get(attribute));
    }

    boolean is(Attribute attribute, String word) {
        return get(attribute).equals(word);
    }

    private Attribute attribute(String keyword) {
        List<Attribute> named = Attribute.allNamed(type, keyword);
        for (int i = 0; named.size() > 1 && i < named.size(); i++) {
            if (named.get(i).isOf(variant())) return named.get(i);
        }
        return named.getFirst();
    }
}
