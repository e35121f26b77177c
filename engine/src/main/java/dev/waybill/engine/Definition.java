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

    /** Whether it ends with a handle, and so is never logged. */
    public boolean isPassing() {
        return type == ObjectType.SUB
                ? is(Attribute.DURABLE, "NO")
                : type == ObjectType.QLOCAL && is(Attribute.LOCAL_DEFTYPE, "TEMPDYN");
    }

    public boolean isSharedQueue() {
        return type == ObjectType.QLOCAL && is(Attribute.QSGDISP, "SHARED");
    }

    /** What MQINQ gives: the name, the type and each attribute. */
    Map<String, String> shown(@Nullable QueueStatus status) {
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put(type == ObjectType.QMGR ? "QMNAME" : "QUEUE", name);
        shown.put("TYPE", type.name());
        for (Attribute attribute : Attribute.of(type)) {

            shown.put(
                    attribute.keyword(),
                    status != null && attribute.domain() instanceof Attribute.Status live
                            ? live.read().apply(status).toString()
                            : get(attribute));
        }
        return shown;
    }

    /** Whether MQSET may make these changes. */
    static Outcome checkSettable(Map<String, String> changes) {
        for (Map.Entry<String, String> change : changes.entrySet()) {
            if (!List.of(Attribute.GET.keyword(), Attribute.PUT.keyword()).contains(change.getKey()))
                return Reason.SELECTOR_ERROR.because("an application can set GET and PUT, and nothing else; use ALTER");
            if (!List.of("ENABLED", "DISABLED").contains(change.getValue()))
                return Reason.INHIBIT_VALUE_ERROR.because(change.getKey() + " is ENABLED or DISABLED");
        }
        return Outcome.OK;
    }

    public int number(Attribute attribute) {
        return Integer.parseInt(get(attribute));
    }

    boolean is(Attribute attribute, String word) {
        return get(attribute).equals(word);
    }
}
