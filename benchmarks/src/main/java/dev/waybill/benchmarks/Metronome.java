package dev.waybill.benchmarks;

import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** A fixed rate for one thread. Beats that were missed are made up. */
final class Metronome {
    private final long periodNanos;
    private long dueNanos;

    /** The seed sets its phase, so that many do not beat together. */
    Metronome(double perSecond, int seed) {
        periodNanos = (long) (1e9 / perSecond);
        dueNanos = System.nanoTime() + new SplittableRandom(seed).nextLong(periodNanos);
    }

    /** Waits for the next beat, and returns when it was due. */
    long await() {
        dueNanos += periodNanos;
        for (long left; (left = dueNanos - System.nanoTime()) > 0; ) LockSupport.parkNanos(left);
        return dueNanos;
    }
}
