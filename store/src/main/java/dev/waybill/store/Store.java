package dev.waybill.store;

import dev.waybill.engine.Bodies;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Log;
import dev.waybill.engine.LogRecord;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/** An engine joined to its disk: the log, the body files and the checkpoint. Call it on the engine's thread. */
public final class Store implements Closeable {
    /** What the store's classes share. */
    record Parts(
            Folder log, Folder queues, LogFiles logFiles, BodyStore bodies, StoreSettings settings, Workers workers) {}

    private final Parts parts;
    private final Engine engine;
    private final long identity;
    private final Housekeeper housekeeper;
    private final LogWriter writer;
    private final GroupCommit commits;
    private final DiskSpace space;
    private long nowNanos;
    private long spareWanted;

    /**
     * Recovers what the folders hold, or makes a new store in them. The engine is ready for {@link Engine#start}.
     *
     * @param newStoreId gives a random number, if the store is new
     */
    public Store(
            Folder log,
            Folder queues,
            StoreSettings settings,
            Workers workers,
            LongSupplier newStoreId,
            BiFunction<Log, Bodies, Engine> newEngine)
            throws IOException {
        parts = new Parts(
                log, queues, new LogFiles(log, settings), new BodyStore(settings, workers), settings, workers);
        space = new DiskSpace(parts);
        nowNanos = workers.nanos();
        engine = newEngine.apply(new EngineLog(), parts.bodies);
        try {
            Checkpoint last = Recovery.lastCheckpoint(parts, engine, newStoreId);
            identity = last.storeId() >>> Integer.SIZE;
            housekeeper = new Housekeeper(parts, engine, last, Recovery.restore(last, parts, engine));
            LogPosition end = new LogReader(
                            parts.logFiles, last.storeId(), engine::apply, housekeeper::checkpointIfCrowded)
                    .replay(last.position());
            writer = new LogWriter(parts.logFiles, last.storeId(), end);
            commits = new GroupCommit(writer, end, workers, engine::apply);
        } catch (IOException e) {
            closeBodyFiles(parts.bodies);
            throw e;
        }
    }

    public Engine engine() {
        return engine;
    }

    /** Tells this store from others. It is half of the id that marks the log's batches, so the rest stays secret. */
    public long identity() {
        return identity;
    }

    /** Tells the time of the events that follow, by the workers' clock. */
    public void setTime(long nowNanos) {
        this.nowNanos = nowNanos;
    }

    /** Call this after each batch of events. It syncs what has gathered, and starts housekeeping that is due. */
    public void runDue() {
        LogPosition applied = commits.applied();
        housekeeper.startIfDue(applied, nowNanos);
        long next = applied.file() + 1;
        if (next > spareWanted && applied.offset() > parts.settings.logFileBytes() / 8) {
            spareWanted = next;
            if (next > parts.logFiles.newest())
                parts.workers.run(parts.workers.housekeeper(), () -> parts.logFiles.prepare(next));
        }
        commits.writeIfDue(nowNanos);
    }

    /** How long until {@link #runDue} has work even if nothing else happens, or Long.MAX_VALUE. */
    public long nanosUntilDue() {
        long due = Math.min(commits.dueAtNanos(), housekeeper.dueAtNanos());
        return due == Long.MAX_VALUE ? due : due <= nowNanos ? 0 : due - nowNanos;
    }

    /** While true, take no more input: the disk has fallen behind, and memory would fill. */
    public boolean isCongested() {
        return commits.unappliedBytes() >= parts.settings.residentBytes() / 2
                || housekeeper.isBehind(commits.applied());
    }

    /** Hurries what is left to write, and says whether it is all done. */
    public boolean drain() {
        commits.hurrySeal();
        return commits.isIdle() && !housekeeper.isBusy();
    }

    /** Call this once the workers have stopped. It writes nothing, so it is also safe after a failure. */
    @Override
    public void close() throws IOException {
        writer.close();
        closeBodyFiles(parts.bodies);
    }

    private static void closeBodyFiles(BodyStore bodies) throws IOException {
        for (Chain chain : List.of(bodies.persistent, bodies.transitory)) {
            for (BodyFile file : chain.files()) file.close();
            for (BodyFile file : chain.takeRetired()) file.close();
        }
    }

    private final class EngineLog implements Log {
        @Override
        public void append(LogRecord record) {
            commits.append(record, nowNanos);
        }

        @Override
        public void hurry() {
            commits.hurry();
        }

        @Override
        public boolean hasRoom() {
            return space.hasRoom(commits.unappliedBytes(), nowNanos);
        }
    }
}
