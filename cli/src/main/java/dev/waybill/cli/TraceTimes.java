package dev.waybill.cli;

import dev.waybill.client.TracedCall;
import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Nanoseconds, added up by where they went: in calls, or in the application between two. */
final class TraceTimes {
    record Gap(Verb after, Verb before) {
        @Override
        public String toString() {
            return "between the " + after.word() + " and the next " + before.word();
        }
    }

    final Map<Verb, Long> calls = new EnumMap<>(Verb.class);

    private final Map<Verb, Map<Part, Long>> inCalls = new EnumMap<>(Verb.class);
    private final Map<Gap, Long> inGaps = new HashMap<>();

    void add(TracedCall call) {
        calls.merge(call.verb(), 1L, Long::sum);
        call.nanos().forEach((part, nanos) -> add(call.verb(), part, nanos));
    }

    void add(Verb verb, Part part, long nanos) {
        if (nanos > 0)
            inCalls.computeIfAbsent(verb, any -> new EnumMap<>(Part.class)).merge(part, nanos, Long::sum);
    }

    void add(Gap gap, long nanos) {
        inGaps.merge(gap, nanos, Long::sum);
    }

    void add(TraceTimes other) {
        other.inCalls.forEach((verb, parts) -> parts.forEach((part, nanos) -> add(verb, part, nanos)));
        other.inGaps.forEach(this::add);
    }

    long in(Verb verb, Part part) {
        return inCalls.getOrDefault(verb, Map.of()).getOrDefault(part, 0L);
    }

    long in(Part part) {
        return inCalls.keySet().stream().mapToLong(verb -> in(verb, part)).sum();
    }

    long inApplication() {
        return inGaps.values().stream().mapToLong(Long::longValue).sum();
    }

    long total() {
        long sum = inApplication();
        for (Part part : Part.values()) sum += in(part);
        return sum;
    }

    /** The longest first. */
    List<Map.Entry<Gap, Long>> gaps() {
        return inGaps.entrySet().stream()
                .sorted(Map.Entry.<Gap, Long>comparingByValue().reversed())
                .toList();
    }

    Verb longestIn(Part part) {
        return inCalls.keySet().stream()
                .max(Comparator.comparingLong(verb -> in(verb, part)))
                .orElse(Verb.OTHER);
    }
}
