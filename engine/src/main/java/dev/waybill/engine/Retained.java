package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Unretain;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each topic's retained publication. They are lasting state, held in memory, so together they have a limit. */
final class Retained {
    private static final int ENTRY_BYTES = 128;

    private final Engine engine;
    private final TreeMap<String, Message> byTopic = new TreeMap<>();
    private long bytes;

    Retained(Engine engine) {
        this.engine = engine;
    }

    Outcome roomFor(String topic, Message publication) {
        long limit = engine.capacity.uncommittedBytes() / 4;
        if (bytes - sizeOf(byTopic.get(topic)) + sizeOf(publication) <= limit) return Outcome.OK;
        return Reason.PUT_NOT_RETAINED.because("retained publications would pass " + limit
                + " bytes; clear some, or give the queue manager a larger heap");
    }

    /** Puts a copy of each that a new subscription wants on its queue. */
    void giveTo(Subscription subscription, Runnable then) {
        UnitOfWork work = new UnitOfWork();
        TopicTree<Subscription> filter = new TopicTree<>();
        filter.at(subscription.topic(), () -> subscription);
        String stem = TopicTree.stemOf(subscription.topic());
        for (Map.Entry<String, Message> retained : byTopic.tailMap(stem).entrySet()) {
            if (subscription.topic().isEmpty() || !retained.getKey().startsWith(stem)) break;
            Message publication = retained.getValue();
            filter.match(retained.getKey(), same -> {
                if (isExpired(publication)
                        || engine.subscriptions.isBlocked(subscription, retained.getKey())
                        || !subscription.wants(publication, "")
                        || PutRules.checkQueue(subscription.queue, Verbs.EVEN_IF_TEMPORARY, publication)
                                .failed()) return;
                work.add(PutRules.file(
                        subscription.queue,
                        publication.toBuilder().set(Field.RETAINED, true).build()));
            });
        }
        engine.syncpoint.commit(work, null, Commit.Role.WHOLE, then);
    }

    Set<String> topics() {
        return byTopic.keySet();
    }

    void clear(String topic, Consumer<Outcome> answer) {
        if (byTopic.containsKey(topic))
            engine.context.pipeline().submit(new Unretain(topic), true, () -> answer.accept(Outcome.OK));
        else answer.accept(Reason.UNKNOWN_OBJECT_NAME.because("topic '" + topic + "' has no retained publication"));
    }

    /** All are logged, so that a newer one always replaces an older; those that are not persistent end here. */
    void start() {
        byTopic.forEach((topic, publication) -> {
            if (!publication.isPersistent() || isExpired(publication))
                engine.context.pipeline().submit(new Unretain(topic), true, () -> {});
        });
    }

    void apply(Message publication) {
        bytes += sizeOf(publication) - sizeOf(byTopic.put(publication.get(Field.TOPIC, ""), publication));
    }

    void apply(Unretain end) {
        bytes -= sizeOf(byTopic.remove(end.topic()));
    }

    void describe(List<LogRecord> records) {
        List<Arrival> all = byTopic.values().stream()
                .map(publication -> new Arrival(Arrival.RETAINED, 0, publication))
                .toList();
        if (!all.isEmpty()) records.add(new Commit(all, List.of(), null, Commit.Role.WHOLE));
    }

    private boolean isExpired(Message publication) {
        return publication.expiresAtMillis() <= engine.context.schedule().wallMillis();
    }

    private static long sizeOf(@Nullable Message publication) {
        return publication == null ? 0 : ENTRY_BYTES + publication.length();
    }
}
