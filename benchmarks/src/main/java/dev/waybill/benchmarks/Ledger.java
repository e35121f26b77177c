package dev.waybill.benchmarks;

import java.time.Duration;
import java.util.BitSet;

/** Numbers messages, checks that each arrives once, and holds senders back while too many are on their way. */
final class Ledger {
    private static final int NOBODY_WAITS = -1;

    private final int window;
    private final BitSet seen = new BitSet();
    private int issued;
    private int arrived;
    /** The most outstanding messages at which a waiting thread could go on. It spares a wake-up for each message. */
    private int wakeAt = NOBODY_WAITS;

    Ledger(int window) {
        this.window = window;
    }

    static Ledger unbounded() {
        return new Ledger(Integer.MAX_VALUE);
    }

    /** Returns the first of that many numbers, all of which the caller must send. */
    synchronized int issue(int count) throws InterruptedException {
        awaitOutstanding(window - count, Trial.PATIENCE);
        issued = Math.addExact(issued, count);
        return issued - count;
    }

    synchronized void arrive(int sequence) {
        if (sequence < 0 || sequence >= issued)
            throw new IllegalStateException("message " + sequence + " was never sent");
        if (seen.get(sequence)) throw new IllegalStateException("message " + sequence + " arrived twice");
        seen.set(sequence);
        arrived++;
        if (issued - arrived <= wakeAt) {
            wakeAt = NOBODY_WAITS;
            notifyAll();
        }
    }

    synchronized void awaitAll(Duration patience) throws InterruptedException {
        awaitOutstanding(0, patience);
    }

    private synchronized void awaitOutstanding(int most, Duration patience) throws InterruptedException {
        long progressAtNanos = System.nanoTime();
        while (issued - arrived > most) {
            int before = arrived;
            wakeAt = Math.max(wakeAt, most);
            wait(patience.toMillis());
            // A wait may end early for no reason.
            if (arrived != before) progressAtNanos = System.nanoTime();
            if (System.nanoTime() - progressAtNanos >= patience.toNanos()) {
                throw new IllegalStateException((issued - arrived) + " of " + issued + " messages did not arrive");
            }
        }
    }
}
