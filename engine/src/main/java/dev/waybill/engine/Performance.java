package dev.waybill.engine;

import dev.waybill.protocol.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** A queue's statistics, and the events that its depth and its service interval cause. */
final class Performance {
    long lastPutMillis;
    long lastGetMillis;
    long arrived;
    long departed;

    private final LocalQueue queue;
    private long arrivedAtReset;
    private long departedAtReset;
    private int highestDepth;
    private long resetAtMillis = -1;

    /** When the queue last began to wait for a get. */
    private long waitingSinceMillis;

    private boolean amending;

    Performance(LocalQueue queue) {
        this.queue = queue;
    }

    void put() {
        lastPutMillis = now();
        arrived++;
        int depth = queue.depth();
        highestDepth = Math.max(highestDepth, depth);
        if (resetAtMillis < 0) resetAtMillis = lastPutMillis;
        if (depth == 1 || waitingSinceMillis == 0) waitingSinceMillis = lastPutMillis;
        if (!queue.settings.watched()) return;
        if (is("QDPHIEV", "ENABLED") && 100L * depth >= share("QDEPTHHI"))
            raise(Event.Q_DEPTH_HIGH, Map.of("QDPHIEV", "DISABLED", "QDPLOEV", "ENABLED", "QDPMAXEV", "ENABLED"));
        else if (is("QSVCIEV", "HIGH") && isOverdue()) raise(Event.Q_SERVICE_INTERVAL_HIGH, Map.of("QSVCIEV", "OK"));
    }

    void got() {
        lastGetMillis = now();
        departed++;
        if (queue.settings.watched()) {
            if (is("QDPLOEV", "ENABLED") && 100L * queue.depth() <= share("QDEPTHLO"))
                raise(Event.Q_DEPTH_LOW, Map.of("QDPLOEV", "DISABLED", "QDPHIEV", "ENABLED", "QDPMAXEV", "ENABLED"));
            else if (is("QSVCIEV", "HIGH") && isOverdue())
                raise(Event.Q_SERVICE_INTERVAL_HIGH, Map.of("QSVCIEV", "OK"));
            else if (is("QSVCIEV", "OK") && !isOverdue()) raise(Event.Q_SERVICE_INTERVAL_OK, Map.of("QSVCIEV", "HIGH"));
        }
        waitingSinceMillis = lastGetMillis;
    }

    void full() {
        if (is("QDPMAXEV", "ENABLED"))
            raise(Event.Q_FULL, Map.of("QDPMAXEV", "DISABLED", "QDPHIEV", "DISABLED", "QDPLOEV", "ENABLED"));
    }

    /** In seconds, of the messages that could be got now. It is answered in a later turn. */
    void oldestAge(LongConsumer answer) {
        long[] firsts = IntStream.range(0, Position.LANES)
                .mapToLong(lane -> queue.firstFrom(Position.inLane(lane, 0)))
                .filter(position -> position != Position.END)
                .distinct()
                .toArray();
        if (firsts.length == 0) queue.context.schedule().nextTurn(() -> answer.accept(0));
        else
            queue.context
                    .bodies()
                    .read(
                            firsts,
                            true,
                            read -> answer.accept(Math.max(
                                            0,
                                            now()
                                                    - read.messages().stream()
                                                            .mapToLong(Message::putTimeMillis)
                                                            .min()
                                                            .orElse(now()))
                                    / 1000));
    }

    /** Returns the statistics since the last reset, under MQSC's keywords. */
    Map<String, String> reset() {
        Map<String, String> counts = new TreeMap<>(Map.of(
                "RESETINT",
                Long.toString(resetAtMillis < 0 ? 0 : (now() - resetAtMillis) / 1000),
                "HIQDEPTH",
                Integer.toString(highestDepth),
                "MSGSIN",
                Long.toString(arrived - arrivedAtReset),
                "MSGSOUT",
                Long.toString(departed - departedAtReset)));
        resetAtMillis = now();
        highestDepth = queue.depth();
        arrivedAtReset = arrived;
        departedAtReset = departed;
        return counts;
    }

    private void raise(Event event, Map<String, String> next) {
        Agents agents = queue.context.engine().host.agents();
        if (amending || agents == null || !agents.events.wants(event)) return;
        amending = true;
        Map<String, String> details = reset();
        details.put("QUEUE", queue.name());
        queue.context.engine().catalog.amend(queue, next, () -> {
            amending = false;
            agents.events.raise(event, details);
        });
    }

    private boolean isOverdue() {
        return waitingSinceMillis > 0
                && now() - waitingSinceMillis > queue.settings.definition().number("QSVCINT");
    }

    private long share(String percentage) {
        return (long) queue.settings.definition().number(percentage) * queue.settings.maxDepth();
    }

    private boolean is(String keyword, String word) {
        return queue.settings.definition().is(keyword, word);
    }

    private long now() {
        return queue.context.schedule().wallMillis();
    }

    static void oldestAges(List<LocalQueue> queues, Consumer<List<Map<String, String>>> answer) {
        List<Map<String, String>> rows = new ArrayList<>();
        if (queues.isEmpty()) answer.accept(rows);
        for (LocalQueue each : queues)
            each.performance.oldestAge(seconds -> {
                rows.add(Map.of("QUEUE", each.name(), "MSGAGE", Long.toString(seconds)));
                if (rows.size() == queues.size()) answer.accept(rows);
            });
    }
}
