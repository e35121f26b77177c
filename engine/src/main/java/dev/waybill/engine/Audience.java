package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.selector.IndexKey;
import dev.waybill.selector.Plan;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The subscriptions to one topic string, filed by the keys that indexes use, so that a publication tries few of them. */
final class Audience {
    private record Range(Plan.Lookup keys, Subscription subscription) {}

    private static final class Filed {
        final Long2ObjectOpenHashMap<Set<Subscription>> points = new Long2ObjectOpenHashMap<>(2);
        final Set<Range> ranges = new LinkedHashSet<>();
    }

    private final Set<Subscription> unfiled = new LinkedHashSet<>();
    private final Map<IndexKey, Filed> byIndex = new LinkedHashMap<>();
    private long publications;
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void add(Subscription subscription) {
        size++;
        subscription.filedUnder = subscription.selector == null ? List.of() : lookups(subscription.selector.plan());
        if (subscription.filedUnder.isEmpty()) unfiled.add(subscription);
        for (Plan.Lookup lookup : subscription.filedUnder) {
            Filed filed = byIndex.computeIfAbsent(lookup.index(), index -> new Filed());
            if (lookup.low() != lookup.high()) filed.ranges.add(new Range(lookup, subscription));
            else
                filed.points
                        .computeIfAbsent(lookup.low(), (long key) -> new LinkedHashSet<>(2))
                        .add(subscription);
        }
    }

    void remove(Subscription subscription) {
        size--;
        unfiled.remove(subscription);
        for (Plan.Lookup lookup : subscription.filedUnder) {
            Filed filed = byIndex.get(lookup.index());
            if (filed == null) continue;
            filed.ranges.remove(new Range(lookup, subscription));
            Set<Subscription> point = filed.points.get(lookup.low());
            if (point != null && point.remove(subscription) && point.isEmpty()) filed.points.remove(lookup.low());
            if (filed.points.isEmpty() && filed.ranges.isEmpty()) byIndex.remove(lookup.index());
        }
    }

    /** Gives each subscription that may want the publication, once. */
    void propose(Message publication, Consumer<Subscription> candidate) {
        unfiled.forEach(candidate);
        long number = ++publications;
        Consumer<Subscription> once = subscription -> {
            if (subscription.lastTested != number) candidate.accept(subscription);
            subscription.lastTested = number;
        };
        byIndex.forEach((index, filed) -> {
            long key = index.keyOf(publication);
            if (key == IndexKey.NONE) return;
            filed.points.getOrDefault(key, Set.of()).forEach(once);
            for (Range range : filed.ranges) {
                if (key >= range.keys.low() && key <= range.keys.high()) once.accept(range.subscription);
            }
        });
    }

    /** Lookups of which every match meets one. Under AND, any branch will do, and the least crowded is taken. */
    private List<Plan.Lookup> lookups(Plan plan) {
        if (plan instanceof Plan.Lookup lookup) return List.of(lookup);
        if (plan instanceof Plan.AnyOf any)
            return any.branches().stream()
                    .flatMap(branch -> lookups(branch).stream())
                    .toList();
        if (!(plan instanceof Plan.AllOf every)) return List.of();
        return every.branches().stream()
                .map(this::lookups)
                .min(Comparator.comparingInt(this::crowd))
                .orElseThrow();
    }

    private int crowd(List<Plan.Lookup> lookups) {
        int crowd = 0;
        for (Plan.Lookup lookup : lookups) {
            Filed filed = byIndex.get(lookup.index());
            if (filed != null)
                crowd += lookup.low() == lookup.high()
                        ? filed.points.getOrDefault(lookup.low(), Set.of()).size()
                        : filed.ranges.size();
        }
        return crowd;
    }
}
