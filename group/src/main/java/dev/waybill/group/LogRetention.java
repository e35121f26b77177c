package dev.waybill.group;

import java.util.ArrayDeque;

/** Keeps the end of a structure's log after a checkpoint, so that a member which was briefly away needs no snapshot. */
final class LogRetention {
    private static final long STEP_BYTES = 16 << 20;
    private static final int KEPT_STEPS = 8;

    /** What Ratis adds to each entry, on disk and in memory. */
    private static final int ENTRY_OVERHEAD_BYTES = 256;

    private final ArrayDeque<Long> steps = new ArrayDeque<>();
    private long bytesInStep;
    private volatile long purgeable = -1;

    void grew(long index, int bytes) {
        bytesInStep += bytes + ENTRY_OVERHEAD_BYTES;
        if (bytesInStep < STEP_BYTES) return;
        bytesInStep = 0;
        steps.add(index);
        if (steps.size() > KEPT_STEPS) purgeable = steps.remove();
    }

    /** The last entry that is old enough to go. Any thread may call this. */
    long purgeable() {
        return purgeable;
    }
}
