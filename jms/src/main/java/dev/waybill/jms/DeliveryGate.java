package dev.waybill.jms;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time receive or run a listener on a session, while its connection is started. Stopping and
 * closing shut the gate, get the thread inside out of its wait, and return once it has left.
 */
final class DeliveryGate {
    static final long FOREVER = Long.MAX_VALUE;

    private final Runnable wakeUp;
    private boolean started;
    private boolean closed;
    private @Nullable Thread inside;
    private int depth;
    private long departures;
    private int waiters;
    private int doubtfulNulls;

    DeliveryGate(Runnable wakeUp) {
        this.wakeUp = wakeUp;
    }

    /** Returns false at the timeout, at an interrupt, or once the gate is closed or the caller is {@code cancelled}. */
    synchronized boolean enter(long timeoutNanos, BooleanSupplier cancelled) {
        Thread self = Thread.currentThread();
        for (long left = timeoutNanos; !closed && !cancelled.getAsBoolean(); ) {
            if (inside == self || (started && inside == null)) {
                inside = self;
                depth++;
                return true;
            }
            if (left <= 0 || self.isInterrupted()) return false;
            long start = System.nanoTime();
            if (pause(left)) self.interrupt();
            left -= System.nanoTime() - start;
        }
        return false;
    }

    synchronized void leave() {
        if (--depth > 0) return;
        inside = null;
        departures++;
        if (waiters > 0) notifyAll();
    }

    /** Whether the receive that just gave null may have been ended by a wake-up, and so says nothing of the queue. */
    synchronized boolean mayHaveBeenWoken() {
        if (doubtfulNulls == 0) return false;
        doubtfulNulls--;
        return true;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized boolean isCallerInside() {
        return inside == Thread.currentThread();
    }

    synchronized void start() {
        started = true;
        if (waiters > 0) notifyAll();
    }

    synchronized void stop() {
        started = false;
        disturb();
    }

    synchronized void close() {
        closed = true;
        disturb();
    }

    /** Makes every thread that waits, at the gate or inside it, look again. */
    synchronized void disturb() {
        if (waiters > 0) notifyAll();
        if (inside == null || isCallerInside()) return;
        // A wake-up ends the receive in progress or, if it comes too late for that one, the next.
        doubtfulNulls = 2;
        wakeUp.run();
    }

    /** Returns once the thread that is inside now, unless it is the caller, has left. */
    synchronized void awaitDeparture() {
        // It may have come in since the last wake-up, to wait for another consumer's message.
        disturb();
        boolean interrupted = false;
        for (long seen = departures; inside != null && !isCallerInside() && departures == seen; )
            interrupted |= pause(FOREVER);
        if (interrupted) Thread.currentThread().interrupt();
    }

    /** Waits outside the gate for a while, or until it is disturbed. */
    synchronized void rest(long nanos) {
        if (!closed && pause(nanos)) Thread.currentThread().interrupt();
    }

    /** Returns whether the thread was interrupted. */
    private boolean pause(long nanos) {
        waiters++;
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
            return false;
        } catch (InterruptedException e) {
            return true;
        } finally {
            waiters--;
        }
    }
}
