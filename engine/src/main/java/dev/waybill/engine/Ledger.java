package dev.waybill.engine;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The tallies of a connection or an application, by queue and verb. A verb that names no queue is under a blank. */
final class Ledger {
    /** Stands for every name past a limit, so that memory is bounded however many there are. */
    static final String OTHERS = "(others)";

    private static final int MOST_QUEUES = 64;
    private static final int LONGEST_NAME = 128;

    private final Map<String, Map<Tally.Verb, Tally>> byQueue = new HashMap<>(4);

    Map<Tally.Verb, Tally> of(String name) {
        String queue = name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) : name;
        Map<Tally.Verb, Tally> known = byQueue.get(queue);
        return known != null
                ? known
                : byQueue.computeIfAbsent(
                        byQueue.size() < MOST_QUEUES || queue.isEmpty() ? queue : OTHERS,
                        first -> new EnumMap<>(Tally.Verb.class));
    }

    static Tally tally(Map<Tally.Verb, Tally> ofQueue, Tally.Verb verb) {
        Tally known = ofQueue.get(verb);
        return known != null ? known : ofQueue.computeIfAbsent(verb, first -> new Tally());
    }

    void add(Ledger other) {
        other.byQueue.forEach((queue, tallies) ->
                tallies.forEach((verb, tally) -> tally(of(queue), verb).add(tally)));
    }

    /** In order of queue and verb. */
    Stream<Map<String, Object>> rows(Map<String, Object> whose, boolean sinceStart) {
        List<Map<String, Object>> rows = new ArrayList<>();
        new TreeMap<>(byQueue)
                .forEach((queue, tallies) -> tallies.forEach((verb, tally) -> {
                    Tally sum = tally.summed(sinceStart);
                    if (sum.isEmpty()) return;
                    Map<String, Object> row = sum.values();
                    row.putAll(whose);
                    row.putAll(Map.of("QUEUE", queue, "VERB", verb.name()));
                    rows.add(row);
                }));
        return rows.stream();
    }

    void endInterval() {
        byQueue.values().forEach(tallies -> tallies.values().forEach(Tally::endInterval));
    }
}
