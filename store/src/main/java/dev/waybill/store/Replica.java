package dev.waybill.store;

import dev.waybill.engine.Bodies;
import dev.waybill.engine.Engine;
import dev.waybill.engine.LogRecord;
import dev.waybill.protocol.Message;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An engine and its body files, fed by a replicated log that is kept elsewhere. Call it on the engine's thread. */
public final class Replica implements Closeable {
    /** The name under which {@link Snapshot#checkpoint} lies beside its files. */
    public static final String CHECKPOINT = FileKind.CHECKPOINT.stem;

    /**
     * Everything up to an entry of the log.
     *
     * @param index -1 before the first
     * @param files the body files that the checkpoint names, which a later checkpoint may delete
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Snapshot(long term, long index, byte[] checkpoint, List<String> files) {
        static Snapshot of(Checkpoint checkpoint) {
            return new Snapshot(
                    checkpoint.position().file(),
                    checkpoint.position().sequence(),
                    checkpoint.encode().array(),
                    checkpoint.files().stream()
                            .map(file -> FileKind.BODIES.nameOf(file.number()))
                            .toList());
        }
    }

    /** Told, on any thread, what becomes of the files. */
    public interface Listener {
        /** Of the checkpoint that is found, and of each later one. */
        void checkpointed(Snapshot snapshot);

        /** A read that met the damage is answered after anything that this gives the engine's thread. */
        void damaged(DamageException damage);
    }

    private final Reserves reserves;
    private final Shelf shelf;
    private final Function<Bodies, Engine> newEngine;
    private final RecordUnpacker unpacker = new RecordUnpacker();
    private final Housekeeper housekeeper;
    private final DiskSpace space;
    private Lease lease = new Lease();
    private Engine engine;
    private LogPosition applied;
    private long logBytes;

    /**
     * @param logReserve where room is kept in hand for the log, on its disk
     * @param hasLog whether the log has been begun, so that a checkpoint must be there
     */
    public Replica(
            Folder logReserve,
            boolean hasLog,
            Folder queuesFolder,
            StoreSettings settings,
            Workers workers,
            Function<Bodies, Engine> newEngine,
            Listener listener)
            throws IOException {
        this.reserves = new Reserves(logReserve, queuesFolder, settings, workers);
        Folder queues = reserves.queues;
        this.shelf = new Shelf(queues, new BodyStore(settings, workers, listener::damaged), settings, workers);
        this.newEngine = newEngine;
        this.space = new DiskSpace(shelf, queues);
        engine = newEngine.apply(lease);
        Checkpoint last = Recovery.lastCheckpoint(
                queues, hasLog, () -> new Checkpoint(0, new LogPosition(0, 0, -1), engine.describe(), List.of()));
        applied = last.position();
        try {
            housekeeper = new Housekeeper(
                    shelf,
                    () -> engine.describe(),
                    last,
                    Recovery.restore(last, shelf, engine),
                    done -> listener.checkpointed(Snapshot.of(done)));
        } catch (IOException e) {
            shelf.bodies().close();
            throw e;
        }
        listener.checkpointed(Snapshot.of(last));
    }

    /** Reads the checkpoint in a folder. */
    public static Snapshot snapshotIn(Folder folder) throws IOException {
        return Snapshot.of(Checkpoint.read(folder));
    }

    public Engine engine() {
        return engine;
    }

    /** Applies the records of an entry that the group has committed. */
    public void apply(long term, long index, ByteBuffer piece, boolean continues) {
        logBytes += piece.remaining() + Folder.BLOCK_BYTES / 4;
        unpacker.unpack(piece, continues, engine::apply);
        applied = new LogPosition(term, 0, index);
    }

    /** For a copy that is not running, and so has no {@link #runDue} to keep its messages within the heap. */
    public void checkpointIfCrowded() throws IOException {
        housekeeper.checkpointIfCrowded(applied, logBytes);
    }

    /** For such a copy too: makes all that it has applied the snapshot at this place in another log. */
    public void checkpointAs(long term, long index) throws IOException {
        housekeeper.checkpointNow(new LogPosition(term, 0, index), logBytes);
    }

    /** Replaces the engine by one that has its lasting state and nothing else. The old one can change nothing more. */
    public void dropPassingState() throws IOException {
        List<LogRecord> records = engine.describe();
        lease.over = true;
        lease = new Lease();
        engine = newEngine.apply(lease);
        records.forEach(engine::apply);
        shelf.bodies().transitory.dropAll();
        for (Segment segment : shelf.bodies().persistent.segments()) segment.restoreTo(engine);
    }

    public void runDue(long nowNanos) {
        // An entry may end inside a record, where no replay could start.
        if (unpacker.isBetweenRecords())
            housekeeper.startIfDue(applied, logBytes, nowNanos, !space.hasRoom(0, nowNanos));
        reserves.growIfDue(shelf.bodies().heapBytes(), space, nowNanos);
    }

    /** While true, apply no more for now. */
    public boolean isBehind() {
        return housekeeper.isBusy() && housekeeper.isBehind(logBytes);
    }

    public boolean isBusy() {
        return housekeeper.isBusy() || reserves.isGrowing();
    }

    /** Gives up the log's reserve until so much is free, and says whether it is. Any thread may call this. */
    public boolean makeRoomInLog(long bytes) throws IOException {
        return reserves.log.makeRoom(bytes);
    }

    public boolean hasRoom(long unappliedBytes, long nowNanos) {
        return space.hasRoom(unappliedBytes, nowNanos);
    }

    /** Call this once the workers have finished with it. */
    @Override
    public void close() throws IOException {
        lease.over = true;
        shelf.bodies().close();
    }

    /** One engine's use of the bodies. Reads that it asked for are not answered once it has been replaced. */
    private final class Lease implements Bodies {
        boolean over;

        @Override
        public void add(int queue, long position, Message message) {
            shelf.bodies().add(queue, position, message);
        }

        @Override
        public void remove(long position) {
            shelf.bodies().remove(position);
        }

        @Override
        public @Nullable Message resident(long position) {
            return shelf.bodies().resident(position);
        }

        @Override
        public void read(long[] positions, boolean headersOnly, Consumer<Read> answer) {
            shelf.bodies().read(positions, headersOnly, read -> {
                if (!over) answer.accept(read);
            });
        }
    }
}
