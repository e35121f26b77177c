package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Plan;
import dev.waybill.selector.Selector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Someone's interest in a topic, and the queue that its publications go to. */
final class Subscription {
    /** These two are kept with a definition, but MQSC neither shows nor sets them. */
    static final String NOT_FROM = "NOTFROM";

    static final String SHARED = "SHARED";

    final Definition definition;
    final LocalQueue queue;
    final @Nullable Selector selector;
    final boolean durable;
    int handles;
    long publications;

    /** Where its {@link Audience} has filed it, and the last publication that was tested against it. */
    List<Plan.Lookup> filedUnder = List.of();

    long lastTested;

    private final String notFrom;

    Subscription(Definition definition, LocalQueue queue) {
        this.definition = definition;
        this.queue = queue;
        this.durable = definition.is(Attribute.DURABLE, "YES");
        this.notFrom = definition.values().getOrDefault(NOT_FROM, "");
        try {
            this.selector = Selector.parseOrNull(definition.get(Attribute.SELECTOR));
        } catch (InvalidSelector e) {
            throw new IllegalStateException("the selector of " + definition.name() + " was not checked", e);
        }
    }

    String name() {
        return definition.name();
    }

    String topic() {
        return definition.get(Attribute.TOPICSTR);
    }

    boolean isManaged() {
        return definition.is(Attribute.DESTCLAS, "MANAGED");
    }

    boolean isShared() {
        return definition.values().containsKey(SHARED);
    }

    boolean wants(Message publication, String publisher) {
        return !queue.deleted
                && (notFrom.isEmpty() || !notFrom.equals(publisher))
                && (selector == null || selector.matches(publication));
    }

    /** Whether it would be given the same publications as one with this definition, in the same place. */
    boolean isLike(Definition other) {
        return topic().equals(other.get(Attribute.TOPICSTR))
                && definition.get(Attribute.SELECTOR).equals(other.get(Attribute.SELECTOR))
                && notFrom.equals(other.values().getOrDefault(NOT_FROM, ""))
                && (isManaged() ? other.is(Attribute.DESTCLAS, "MANAGED") : other.is(Attribute.DEST, queue.name()));
    }
}
