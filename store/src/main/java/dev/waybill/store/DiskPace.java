package dev.waybill.store;

import java.io.IOException;
import java.util.concurrent.Executor;

/**
 * Chooses the thread for a small read or write. While the disk answers faster than two threads can hand work to and
 * fro, the engine's own thread does it; on a slower disk that would keep every other client waiting.
 */
final class DiskPace {
    private static final Executor HERE = Runnable::run;
    private static final int MEMORY = 16;

    private final Workers workers;
    private final Executor background;
    private final long quickNanos;
    private final long smallBytes;
    private volatile long meanNanos;

    DiskPace(Workers workers, Executor background, long quickNanos, long smallBytes) {
        this.workers = workers;
        this.background = background;
        this.quickNanos = quickNanos;
        this.smallBytes = smallBytes;
    }

    Executor executorFor(long bytes) {
        return bytes <= smallBytes && meanNanos < quickNanos ? HERE : background;
    }

    <T> T timed(long bytes, Workers.Job<T> job) throws IOException {
        long start = workers.nanos();
        T result = job.run();
        // Capped, so that one stall does not pass for a slow disk. A lost update does no harm.
        long took = Math.min(workers.nanos() - start, 4 * quickNanos);
        long mean = meanNanos;
        if (bytes <= smallBytes) meanNanos = mean + (took - mean) / MEMORY;
        return result;
    }
}
