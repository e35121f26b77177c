package dev.waybill.protocol;

import java.util.concurrent.Semaphore;

/**
 * Waits for input by polling for a moment before sleeping. Waking a sleeping thread can take longer than the answer
 * does. It polls only while waits have lately been that short, so an idle or distant peer costs nothing.
 */
public final class Spin {
    /** Says whether input came. */
    @FunctionalInterface
    public interface Attempt<E extends Exception> {
        boolean run() throws E;
    }

    /** However many threads wait, a process gives at most this many cores to polling. */
    private static final Semaphore POLLERS = new Semaphore(2);

    private static final int MOST_CREDIT = 4;

    private final long limitNanos;
    private int credit;

    public Spin(long limitNanos) {
        this.limitNanos = limitNanos;
    }

    public <E extends Exception> boolean await(Attempt<E> poll, Attempt<E> sleep) throws E {
        long start = System.nanoTime();
        boolean arrived = (credit >= MOST_CREDIT / 2 && poll(poll, start)) || sleep.run();
        credit = System.nanoTime() - start < limitNanos ? Math.min(MOST_CREDIT, credit + 1) : Math.max(0, credit - 2);
        return arrived;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The thread that would answer may need this very core.
    private <E extends Exception> boolean poll(Attempt<E> poll, long startNanos) throws E {
        if (!POLLERS.tryAcquire()) return false;
        try {
            do {
                Thread.yield();
                if (poll.run()) return true;
            } while (System.nanoTime() - startNanos < limitNanos);
            return false;
        } finally {
            POLLERS.release();
        }
    }
}
