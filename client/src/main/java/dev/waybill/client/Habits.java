package dev.waybill.client;

import java.util.concurrent.TimeUnit;

/** Learns which of an application's commits are followed by a receive within some time. Commits differ by what they hold. */
final class Habits {
    private static final int SURE = 8;
    private static final int NONE = -1;

    private final long withinNanos;
    private final int[] confidence = new int[4];
    private int lastKind = NONE;
    private long committedAtNanos;

    Habits(long withinMicros) {
        this.withinNanos = TimeUnit.MICROSECONDS.toNanos(withinMicros);
    }

    /** Returns whether a receive is expected to follow this commit. */
    boolean committing(Work work) {
        learn(false);
        lastKind = (work.hasPuts() ? 1 : 0) + (work.hasGets() ? 2 : 0);
        return confidence[lastKind] >= SURE;
    }

    void committed(long nowNanos) {
        committedAtNanos = nowNanos;
    }

    void receiving(Work work, long nowNanos) {
        learn(work.isEmpty() && nowNanos - committedAtNanos < withinNanos);
    }

    private void learn(boolean received) {
        if (lastKind == NONE) return;
        int before = confidence[lastKind];
        confidence[lastKind] = received ? Math.min(2 * SURE, before + 1) : before / 2;
        lastKind = NONE;
    }
}
