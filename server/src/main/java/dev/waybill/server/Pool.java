package dev.waybill.server;

import dev.waybill.protocol.Threads;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A few threads with a bounded queue, none of which starts before it is needed or outlasts a close. */
final class Pool implements Executor, AutoCloseable {
    private final List<Thread> started = new CopyOnWriteArrayList<>();
    private final ThreadPoolExecutor threads;

    Pool(String name, int size, int mostWaiting) {
        threads = new ThreadPoolExecutor(
                size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(mostWaiting), task -> {
                    Thread thread = new Thread(task, name);
                    thread.setDaemon(true);
                    started.add(thread);
                    return thread;
                });
    }

    /** Throws a RejectedExecutionException if too many are waiting. */
    @Override
    public void execute(Runnable task) {
        threads.execute(task);
    }

    /** Drops the tasks that wait, and interrupts the rest. */
    void abandon() {
        threads.shutdownNow();
        close();
    }

    @Override
    public void close() {
        threads.shutdown();
        started.forEach(Threads::join);
    }
}
