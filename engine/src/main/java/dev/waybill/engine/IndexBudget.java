package dev.waybill.engine;

import dev.waybill.protocol.Outcome;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Keeps all of an engine's indexes within their share of memory, and drops those that nobody uses. */
final class IndexBudget {
    private static final long UNUSED_MILLIS = TimeUnit.MINUTES.toMillis(10);

    /** An index used more lately than this does not make way for a new one, so that two cannot evict each other. */
    private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final Comparator<Index> STALEST = Comparator.comparingLong(index -> index.usedAtNanos);

    private final Schedule schedule;
    private final long maxBytes;
    private final Set<Index> all = new LinkedHashSet<>();
    private long usedBytes;
    private boolean sweepDue;
    private boolean trimDue;

    IndexBudget(Schedule schedule, long bytes) {
        this.schedule = schedule;
        this.maxBytes = bytes;
    }

    boolean couldHold(long bytes) {
        return bytes <= maxBytes;
    }

    boolean admit(Index index, long needed) {
        if (!couldHold(needed)) return false;
        while (usedBytes + needed > maxBytes) {
            if (!dropStalest(all)) return false;
        }
        all.add(index);
        scheduleSweep();
        return true;
    }

    /** Returns false if all of them are in use. */
    boolean dropStalest(Collection<Index> indexes) {
        Index stalest = indexes.stream().min(STALEST).orElse(null);
        if (stalest == null || schedule.elapsedNanos() - stalest.usedAtNanos < RECENT_NANOS) return false;
        stalest.drop(Outcome.OK);
        return true;
    }

    void grew(long count) {
        usedBytes += count;
        if (usedBytes <= maxBytes || trimDue) return;
        trimDue = true;
        schedule.nextTurn(() -> {
            trimDue = false;
            while (usedBytes > maxBytes) all.stream().min(STALEST).orElseThrow().drop(Outcome.OK);
        });
    }

    void forget(Index index) {
        all.remove(index);
        usedBytes -= index.entries.bytes();
    }

    private void scheduleSweep() {
        if (sweepDue || all.isEmpty()) return;
        sweepDue = true;
        schedule.after(UNUSED_MILLIS, () -> {
            sweepDue = false;
            long cutoff = schedule.elapsedNanos() - TimeUnit.MILLISECONDS.toNanos(UNUSED_MILLIS);
            for (Index index : List.copyOf(all)) {
                boolean kept = index.queue.settings.keptIndexes().contains(index.key.field());
                if (index.usedAtNanos < cutoff && !kept) index.drop(Outcome.OK);
            }
            scheduleSweep();
        });
    }
}
