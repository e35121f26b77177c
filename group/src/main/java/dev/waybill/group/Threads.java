package dev.waybill.group;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** The threads that wait on other members, so that the engine's never does. Closing interrupts them. */
final class Threads implements Executor, AutoCloseable {
    private final ExecutorService pool = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "waybill-group");
        thread.setDaemon(true);
        return thread;
    });

    /** Returns false if the thread was interrupted. */
    static boolean pause(long millis) {
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public void execute(Runnable task) {
        try {
            pool.execute(task);
        } catch (RejectedExecutionException closed) {
            // The member has stopped, and nobody waits for the result.
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
