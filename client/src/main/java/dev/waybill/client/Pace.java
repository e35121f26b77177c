package dev.waybill.client;

import dev.waybill.protocol.Limits;

/** Measures how long an application spends on each message, and from that how far it may read ahead. */
final class Pace {
    private static final long WORK_AHEAD_NANOS = 5_000_000;
    private static final long SLOW_NANOS = 4_000_000;
    private static final int PROOF_MESSAGES = 4;
    private static final int MEMORY_MESSAGES = 256;

    private int samples;
    private double meanNanos;
    private boolean lastWasSlow;

    /** Returns false if the application has turned slow. One slow message, such as a commit, does not show that. */
    boolean record(long workNanos) {
        boolean slow = workNanos > SLOW_NANOS;
        boolean turnedSlow = slow && lastWasSlow;
        lastWasSlow = slow;
        if (turnedSlow) {
            reset();
            return false;
        }
        if (samples < Limits.MAX_READ_AHEAD_MESSAGES) samples++;
        meanNanos += (workNanos - meanNanos) / Math.min(samples, MEMORY_MESSAGES);
        return true;
    }

    void reset() {
        samples = 0;
    }

    /** None at first, then never more messages than the application has been seen to handle. */
    int window() {
        return samples < PROOF_MESSAGES ? 0 : (int) Math.min(samples, WORK_AHEAD_NANOS / (meanNanos + 1));
    }
}
