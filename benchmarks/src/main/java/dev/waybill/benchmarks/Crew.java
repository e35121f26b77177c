package dev.waybill.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;

/** The threads of one measurement, and their count of finished operations. The first failure fails them all. */
final class Crew {
    interface Step {
        void run() throws Exception;
    }

    private final LongAdder operations = new LongAdder();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final List<CompletableFuture<Void>> drivers = new ArrayList<>();
    private volatile boolean driving = true;
    private volatile boolean dismissed;

    /** Repeats a step on a thread of its own until the measurement ends. */
    void drive(Step step) {
        drivers.add(start(() -> {
            while (driving) step.run();
        }));
    }

    /** Repeats a blocking step on a thread of its own, until what it blocks on is closed after {@link #dismiss}. */
    void serve(Step step) {
        var _ = start(() -> {
            while (!dismissed) step.run();
        });
    }

    /** Runs a step on the caller's thread, and records its failure. */
    void attempt(Step step) {
        try {
            step.run();
        } catch (Throwable e) {
            if (!dismissed) failure.completeExceptionally(e);
        }
    }

    void count(int finished) {
        operations.add(finished);
    }

    long counted() {
        return operations.sum();
    }

    /** Lets the threads warm up, counts their operations for a while, and waits for each driver's last step. */
    Figure measure(String row, String broker, Timing timing, Disk disk) throws Exception {
        runFor(timing.warmUp());
        Stopwatch stopwatch = new Stopwatch(disk);
        long before = operations.sum();
        runFor(timing.measured());
        Figure figure = stopwatch.rate(row, broker, operations.sum() - before);
        finishDriving();
        return figure;
    }

    void finishDriving() throws ExecutionException, InterruptedException {
        driving = false;
        try {
            CompletableFuture.anyOf(failure, CompletableFuture.allOf(drivers.toArray(CompletableFuture[]::new)))
                    .get(Trial.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new IllegalStateException("an operation never finished", e);
        }
        check();
    }

    /** Throws the first failure, if there was one. */
    void check() throws ExecutionException, InterruptedException {
        if (failure.isDone()) failure.get();
    }

    void dismiss() {
        driving = false;
        dismissed = true;
    }

    void runFor(Duration time) throws ExecutionException, InterruptedException {
        try {
            failure.get(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException expected) {
            // The time passed with no failure.
        }
    }

    private CompletableFuture<Void> start(Step step) {
        return CompletableFuture.runAsync(() -> attempt(step), task -> {
            Thread thread = new Thread(task, "application");
            thread.setDaemon(true);
            thread.start();
        });
    }
}
