package dev.waybill.client;

/** Learns which of an application's commits are followed at once by a receive. Commits differ by what they hold. */
final class Habits {
    private static final long AT_ONCE_NANOS = 50_000;
    private static final int SURE = 8;
    private static final int NONE = -1;

    private final int[] confidence = new int[4];
    private int lastKind = NONE;
    private long committedAtNanos;

    /** Returns whether a receive is expected to follow this commit. */
    boolean committing(Work work) {
        learn(false);
        lastKind = (work.hasPuts() ? 1 : 0) + (work.hasGets() ? 2 : 0);
        return confidence[lastKind] >= SURE;
    }

    void committed() {
        committedAtNanos = System.nanoTime();
    }

    void receiving(Work work, long nowNanos) {
        learn(work.isEmpty() && nowNanos - committedAtNanos < AT_ONCE_NANOS);
    }

    private void learn(boolean received) {
        if (lastKind == NONE) return;
        int before = confidence[lastKind];
        confidence[lastKind] = received ? Math.min(2 * SURE, before + 1) : before / 2;
        lastKind = NONE;
    }
}
