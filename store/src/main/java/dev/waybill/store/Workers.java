package dev.waybill.store;

import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The threads and the clock that the store is lent, so that a test can run it all on one. Each executor runs its tasks
 * one at a time, in order.
 *
 * @param engine the engine's thread, on which the store is called and all results arrive
 * @param fatal told, on any thread, of a failure after which nothing more may be acknowledged
 */
public record Workers(
        Executor engine,
        Executor logWriter,
        Executor reader,
        Executor housekeeper,
        LongSupplier nanoClock,
        Consumer<Throwable> fatal) {

    @FunctionalInterface
    interface Job<T> {
        T run() throws IOException;
    }

    @FunctionalInterface
    public interface Chore {
        void run() throws IOException;
    }

    <T> void run(Executor where, Job<T> job, Consumer<T> then) {
        run(where, () -> {
            T result = job.run();
            engine.execute(() -> then.accept(result));
        });
    }

    /** Runs a chore whose failure is fatal. */
    public void run(Executor where, Chore chore) {
        where.execute(() -> {
            try {
                chore.run();
            } catch (IOException | RuntimeException | Error e) {
                fatal.accept(e);
            }
        });
    }

    long nanos() {
        return nanoClock.getAsLong();
    }
}
