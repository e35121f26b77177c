package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Capacity;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Host;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One run of the real engine and store on a simulated disk. A seed decides which of their threads moves next. */
final class Machine implements Host {
    /** Small enough that a few dozen messages fill the ring, spill, checkpoint and compact. */
    static final StoreSettings TINY = new StoreSettings(32 << 10, 96 << 10, 64 << 10, 16 << 10, false);

    final Store store;
    final Engine engine;
    long wallOffsetMillis;

    private final Random random;
    private final List<ArrayDeque<Runnable>> threads =
            Stream.generate(ArrayDeque<Runnable>::new).limit(4).toList();
    private final long clockStepNanos;
    private long nanos;

    Machine(SimulatedDisk disk, StoreSettings settings, Random random) throws IOException {
        this.random = random;
        // A quick disk is used from the engine's thread, and a slow one from the others.
        this.clockStepNanos = random.nextBoolean() ? 0 : 2_000_000;
        Workers workers = new Workers(
                threads.get(0)::add,
                threads.get(1)::add,
                threads.get(2)::add,
                threads.get(3)::add,
                this::readClock,
                Machine::fail);
        store = new Store(
                disk.log,
                disk.queues,
                settings,
                workers,
                () -> 42,
                (log, bodies) -> new Engine("QM1", null, log, bodies, this, Capacity.ofHeap(1 << 30)));
        engine = store.engine();
        engine.start();
        runUntil(engine::isSettled);
    }

    void define(String queue) {
        define(Definition.of(ObjectType.QLOCAL, queue));
    }

    void define(Definition object) {
        if (engine.administration().find(object.type(), object.name()) != null) return;
        engine.administration().define(object, outcome -> assertThat(outcome).isEqualTo(Outcome.OK));
        runUntil(engine::isSettled);
    }

    boolean isDefined(String queue) {
        return engine.administration().find(ObjectType.QLOCAL, queue) != null;
    }

    void step() {
        nanos += 100_000;
        store.setTime(nanos);
        engine.setTime(wallOffsetMillis + nanos / 1_000_000, nanos);
        Runnable task = threads.get(random.nextInt(threads.size())).poll();
        if (task != null) task.run();
        engine.runDue();
        store.runDue();
    }

    void runUntil(BooleanSupplier done) {
        for (int steps = 0; !done.getAsBoolean(); steps++) {
            if (steps > 1_000_000) throw new AssertionError("the queue manager is stuck");
            step();
        }
    }

    /** Leaves the store alone for long enough to seal its log and tidy its files. */
    void rest() {
        for (int i = 0; i < 8; i++) {
            nanos += 3_000_000_000L;
            step();
            runUntil(() -> store.drain() && threads.stream().allMatch(ArrayDeque::isEmpty));
        }
    }

    @Override
    public Agents agents() {
        return null;
    }

    @Override
    public void forget(String queue) {}

    private long readClock() {
        nanos += clockStepNanos;
        return nanos;
    }

    private static void fail(Throwable cause) {
        if (cause instanceof IOException io) throw new UncheckedIOException(io);
        throw new AssertionError(cause);
    }
}
