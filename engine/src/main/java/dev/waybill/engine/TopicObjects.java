package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a queue manager's TOPIC objects say of the tree. A topic takes each attribute from the nearest above it that has one. */
public final class TopicObjects {
    private static final String AS_PARENT = "ASPARENT";

    private final Catalog catalog;

    private @Nullable Map<String, Definition> byString;
    private int longest;
    private boolean blocking;

    TopicObjects(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The whole topic string, or null if the object is not defined. */
    public static @Nullable String resolve(Topic topic, Administration objects) {
        if (topic.objectName().isEmpty()) return topic.string();
        Definition object = objects.find(ObjectType.TOPIC, topic.objectName());
        if (object == null) return null;
        String start = object.get(Attribute.TOPICSTR);
        return start.isEmpty() || topic.string().isEmpty() ? start + topic.string() : start + "/" + topic.string();
    }

    static Outcome check(Definition topic, Administration objects) {
        String string = topic.get(Attribute.TOPICSTR);
        if (string.isEmpty() && !topic.name().startsWith("SYSTEM."))
            return Reason.TOPIC_STRING_ERROR.because("topic " + topic.name() + " needs a TOPICSTR");
        if (string.matches("(.*/)?[#+](/.*)?"))
            return Reason.TOPIC_STRING_ERROR.because(
                    "a topic object has no wildcard; it governs everything below its TOPICSTR");
        for (Definition other : objects.list(ObjectType.TOPIC)) {
            if (!string.isEmpty()
                    && other.is(Attribute.TOPICSTR, string)
                    && !other.name().equals(topic.name()))
                return Reason.TOPIC_STRING_ERROR.because("'" + string + "' is already the TOPICSTR of " + other.name());
        }
        return Outcome.OK;
    }

    /** @param resolved what {@link #resolve} gave */
    static Outcome checkString(Topic topic, @Nullable String resolved) {
        if (resolved == null)
            return Reason.UNKNOWN_OBJECT_NAME.because(
                    "no topic object " + topic.objectName() + "; create it with DEFINE TOPIC");
        if (!resolved.isEmpty() && resolved.length() <= Topic.MAX_LENGTH) return Outcome.OK;
        return Reason.TOPIC_STRING_ERROR.because(
                "a topic string has 1 to " + Topic.MAX_LENGTH + " characters, not " + resolved.length());
    }

    void changed() {
        byString = null;
    }

    /** Checks that the topic takes publications, and gives the message its defaults. */
    Outcome publishing(String topic, Message message) {
        List<Definition> above = above(topic);
        if (above.isEmpty()) return Outcome.OK;
        if (inherited(above, Attribute.PUB, "").equals("DISABLED"))
            return Reason.PUT_INHIBITED.because(
                    "topic '" + topic + "' has PUB(DISABLED); alter its object to PUB(ENABLED)");
        PutRules.accept(
                message,
                0,
                Integer.parseInt(inherited(above, Attribute.TOPIC_DEFPRTY, "0")),
                inherited(above, Attribute.TOPIC_DEFPSIST, "YES").equals("YES"));
        return Outcome.OK;
    }

    /** The attributes that a subscription's managed queue takes from its topic's model. */
    Map<String, String> managedQueue(String filter, boolean durable) {
        String keyword = durable ? "MDURMDL" : "MNDURMDL";
        String name = above(TopicTree.stemOf(filter)).stream()
                .map(object -> object.get(keyword))
                .filter(model -> !model.isEmpty())
                .findFirst()
                .orElse(durable ? SystemObjects.DURABLE_MODEL : SystemObjects.NON_DURABLE_MODEL);
        Definition model = catalog.find(ObjectType.QMODEL, name);
        Map<String, String> values =
                new HashMap<>(model == null ? SystemObjects.queue(name).values() : model.values());
        // The subscription decides how long it lasts, where it lies and who may share it.
        values.keySet().removeAll(Set.of("DEFTYPE", "QSGDISP", "CFSTRUCT", "SHARE", "DEFSOPT"));
        return values;
    }

    Outcome subscribing(String filter, boolean durable) {
        List<Definition> above = above(TopicTree.stemOf(filter));
        if (inherited(above, Attribute.TOPIC_SUB, "").equals("DISABLED"))
            return Reason.SUB_INHIBITED.because(
                    "topic '" + filter + "' has SUB(DISABLED); alter its object to SUB(ENABLED)");
        return durable && inherited(above, Attribute.DURSUB, "").equals("NO")
                ? Reason.DURABILITY_NOT_ALLOWED.because("topic '" + filter + "' has DURSUB(NO)")
                : Outcome.OK;
    }

    /** The names of the objects at and above a topic, the nearest first. The root's comes last, defined or not. */
    List<String> objectsAbove(String topic) {
        return Stream.concat(above(topic).stream().map(Definition::name), Stream.of(SystemObjects.BASE_TOPIC))
                .distinct()
                .toList();
    }

    /** Whether an object with WILDCARD(BLOCK) lies between a wildcard's stem and a topic. */
    boolean blocks(String filter, String topic) {
        if (!anyBlocks()) return false;
        int stem = TopicTree.stemOf(filter).length();
        return stem < filter.length()
                && above(topic).stream()
                        .anyMatch(object -> object.is("WILDCARD", "BLOCK")
                                && object.get(Attribute.TOPICSTR).length() > stem);
    }

    /** What TPSTATUS shows that a topic inherits. */
    public Map<String, Object> inheritance(String topic) {
        List<Definition> above = above(topic);
        Definition here = objects().get(topic);
        return Map.of(
                "ADMIN",
                here == null ? "" : here.name(),
                "DEFPRTY",
                inherited(above, Attribute.TOPIC_DEFPRTY, "0"),
                "DEFPSIST",
                inherited(above, Attribute.TOPIC_DEFPSIST, "YES"),
                "DURSUB",
                inherited(above, Attribute.DURSUB, "YES"),
                "PUB",
                inherited(above, Attribute.PUB, "ENABLED"),
                "SUB",
                inherited(above, Attribute.TOPIC_SUB, "ENABLED"));
    }

    /** Whether a topic string matches one that may have wildcards. */
    public static boolean matches(String filter, String topic) {
        TopicTree<String> tree = new TopicTree<>();
        tree.at(filter, () -> filter);
        List<String> found = new ArrayList<>();
        tree.match(topic, found::add);
        return !found.isEmpty();
    }

    private boolean anyBlocks() {
        return !objects().isEmpty() && blocking;
    }

    private static String inherited(List<Definition> above, Attribute attribute, String atRoot) {
        for (Definition object : above) {
            if (!object.is(attribute, AS_PARENT)) return object.get(attribute);
        }
        return atRoot;
    }

    /** The objects at and above a topic, the nearest first. */
    private List<Definition> above(String topic) {
        Map<String, Definition> objects = objects();
        List<Definition> above = new ArrayList<>(2);
        for (int end = objects.isEmpty() ? 0 : topic.length(); end > 0; end = topic.lastIndexOf('/', end - 1)) {
            Definition object = end > longest ? null : objects.get(topic.substring(0, end));
            if (object != null) above.add(object);
        }
        Definition root = catalog.find(ObjectType.TOPIC, SystemObjects.BASE_TOPIC);
        if (root != null && !root.values().isEmpty()) above.add(root);
        return above;
    }

    private Map<String, Definition> objects() {
        if (byString == null) {
            byString = catalog.list(ObjectType.TOPIC).stream()
                    .filter(object -> !object.is(Attribute.TOPICSTR, ""))
                    .collect(Collectors.toMap(
                            object -> object.get(Attribute.TOPICSTR).replaceFirst("(?<=.)/$", ""),
                            object -> object,
                            (first, second) -> first));
            blocking = byString.values().stream().anyMatch(object -> object.is("WILDCARD", "BLOCK"));
            longest = byString.keySet().stream().mapToInt(String::length).max().orElse(0);
        }
        return byString;
    }
}
