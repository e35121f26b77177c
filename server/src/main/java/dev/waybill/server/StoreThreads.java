package dev.waybill.server;

import dev.waybill.protocol.Threads;
import dev.waybill.store.Workers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads that wait for the disk. Each starts with its first task. */
final class StoreThreads implements AutoCloseable {
    private final List<Thread> started = new CopyOnWriteArrayList<>();
    private final ExecutorService logWriter = thread("waybill-log");
    private final ExecutorService reader = thread("waybill-reader");
    private final ExecutorService housekeeper = thread("waybill-housekeeper");

    Workers workers(Executor engine, Consumer<Throwable> fatal) {
        return new Workers(engine, logWriter, reader, housekeeper, System::nanoTime, fatal);
    }

    /** Waits for the tasks in hand, since the folder must not be unlocked while they write to it. */
    @Override
    public void close() {
        // In this order, because the reader hands work to the housekeeper.
        for (ExecutorService thread : List.of(logWriter, reader, housekeeper)) {
            thread.shutdown();
            try {
                thread.awaitTermination(1, TimeUnit.HOURS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        started.forEach(Threads::join);
    }

    private ExecutorService thread(String name) {
        return Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            started.add(thread);
            return thread;
        });
    }
}
