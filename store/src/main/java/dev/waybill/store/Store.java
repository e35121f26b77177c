package dev.waybill.store;

import dev.waybill.engine.Bodies;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Log;
import dev.waybill.engine.LogRecord;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;

/** An engine joined to its disk: the log, the body files and the checkpoint. Call it on the engine's thread. */
public final class Store implements Closeable {
    private final Reserves reserves;
    private final Shelf shelf;
    private final LogFiles logFiles;
    private final LogPosition origin;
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
            Folder logFolder,
            Folder queuesFolder,
            StoreSettings settings,
            Workers workers,
            LongSupplier newStoreId,
            BiFunction<Log, Bodies, Engine> newEngine)
            throws IOException {
        reserves = new Reserves(logFolder, queuesFolder, settings, workers);
        Folder log = reserves.log;
        Folder queues = reserves.queues;
        shelf = new Shelf(queues, new BodyStore(settings, workers), settings, workers);
        logFiles = new LogFiles(log, settings);
        space = new DiskSpace(shelf, log);
        nowNanos = workers.nanos();
        engine = newEngine.apply(new EngineLog(), shelf.bodies());
        try {
            Checkpoint last = Recovery.lastCheckpoint(
                    queues,
                    logFiles.newest() > 0,
                    () -> new Checkpoint(newStoreId.getAsLong(), LogPosition.NOWHERE, engine.describe(), List.of()));
            log.sync();
            if (last.position().equals(LogPosition.NOWHERE)) {
                logFiles.prepare(LogPosition.FIRST.file());
                last = new Checkpoint(last.storeId(), LogPosition.FIRST, last.records(), List.of());
                last.write(queues);
            }
            origin = last.position();
            identity = last.storeId() >>> Integer.SIZE;
            housekeeper = new Housekeeper(
                    shelf,
                    engine::describe,
                    last,
                    Recovery.restore(last, shelf, engine),
                    done -> logFiles.recycle(done.position().file()));
            LogPosition end = new LogReader(
                            logFiles,
                            last.storeId(),
                            engine::apply,
                            at -> housekeeper.checkpointIfCrowded(at, logBytes(at)))
                    .replay(origin);
            writer = new LogWriter(logFiles, last.storeId(), end);
            commits = new GroupCommit(writer, end, workers, housekeeper.statistics, engine::apply);
        } catch (IOException e) {
            shelf.bodies().close();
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
        boolean pinched = !space.hasRoom(0, nowNanos);
        housekeeper.startIfDue(applied, logBytes(applied), nowNanos, pinched);
        long next = applied.file() + 1;
        // On a full disk a checkpoint is given time to free a file that can be used again.
        if (next > spareWanted && applied.offset() > shelf.settings().logFileBytes() / 8 * (pinched ? 6 : 1)) {
            spareWanted = next;
            if (next > logFiles.newest()) shelf.workers().run(shelf.workers().housekeeper(), () -> prepareSpare(next));
        }
        reserves.growIfDue(shelf.bodies().heapBytes(), space, nowNanos);
        commits.writeIfDue(nowNanos);
    }

    /** How long until {@link #runDue} has work even if nothing else happens, or Long.MAX_VALUE. */
    public long nanosUntilDue() {
        long due = Math.min(commits.dueAtNanos(), Math.min(housekeeper.dueAtNanos(), reserves.dueAtNanos()));
        return due == Long.MAX_VALUE ? due : due <= nowNanos ? 0 : due - nowNanos;
    }

    /** While true, take no more input: the disk has fallen behind, and memory would fill. */
    public boolean isCongested() {
        return commits.unappliedBytes() >= shelf.settings().residentBytes() / 2
                || housekeeper.isBehind(logBytes(commits.applied()));
    }

    /** By the keywords of DISPLAY LOGSTATUS. */
    public Map<String, Object> logStatus() {
        Map<String, Object> values = housekeeper.statistics.values();
        values.put("LOGINUSE", housekeeper.replayCost(logBytes(commits.applied())));
        values.put("LOGLIMIT", shelf.settings().activeLogBytes());
        values.put("DISKFREE", space.freeBytes(nowNanos));
        return values;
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
        shelf.bodies().close();
    }

    private void prepareSpare(long number) throws IOException {
        try {
            logFiles.prepare(number);
        } catch (DiskFullException e) {
            LoggerFactory.getLogger(Store.class).warn("{}", e.getMessage());
        }
    }

    private long logBytes(LogPosition position) {
        return position.bytesSince(origin, shelf.settings().logFileBytes());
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
