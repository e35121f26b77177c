package dev.waybill.group;

import dev.waybill.engine.Bodies;
import dev.waybill.engine.Capacity;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Log;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Answers;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.DiskFullException;
import dev.waybill.store.Replica;
import dev.waybill.store.StoreSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One Raft group, and this member's copy of its queues. Every member applies the same entries to the same engine and
 * store; {@link Ownership} says whose engine serves. Call it on the engine's thread, except where it says otherwise.
 */
final class Structure implements Site, Log {
    static final String DEFAULT = "DEFAULT";

    static final String LOG = "raft";

    /** An empty file in a copy that is from a backup. Its log is still empty, and this member is its first voter. */
    static final String RESTORED = "restored";

    /** How much committed log may wait for the engine's thread before Ratis is made to wait too. */
    private static final int BACKLOG_BYTES = 16 << 20;

    private record Committed(long term, long index, Entry entry, int bytes) {}

    final String name;
    final Ownership ownership;
    final DiskWatch diskWatch = new DiskWatch();
    final Snapshots snapshots;
    final RaftNode raft;

    /** How many messages this member's clients have been given. */
    final AtomicLong gets = new AtomicLong();

    /** Whether every other voter that answers has room for puts. */
    volatile boolean othersHaveRoom = true;

    private final Path folder;
    private final Surroundings member;
    private final StoreSettings settings;
    private final Capacity capacity;
    private final LogRetention retention = new LogRetention();
    private final ArrayDeque<Committed> unapplied = new ArrayDeque<>();
    private final Semaphore backlogRoom = new Semaphore(BACKLOG_BYTES);
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile Replica replica;
    private volatile boolean roomHere = true;
    private @Nullable CompletableFuture<Boolean> reloading;
    private volatile boolean restored;
    private long applyingIndex = -1;
    private volatile long appliedIndex = -1;

    /** This takes a while, so it is for another thread. Nothing reaches the engine's until {@link #runDue}. */
    Structure(String name, List<String> founders, Path folder, Surroundings member) throws IOException {
        this.name = name;
        this.member = member;
        this.folder = folder;
        // Half, since the member's own engine and Ratis's cache need their shares too.
        long heapBytes = Runtime.getRuntime().maxMemory() / 2;
        settings = StoreSettings.ofHeap(heapBytes);
        capacity = Capacity.ofHeap(heapBytes);
        snapshots = new Snapshots(folder);
        ownership = new Ownership(this, member);
        Identity identity = member.identity();
        Path log = folder.resolve(LOG);
        restored = Files.exists(folder.resolve(RESTORED));
        boolean hasLog = RaftNode.isBegun(log, identity.idOf(name));
        replica = openReplica(hasLog);
        try {
            // It would vote as if it had never acknowledged what the log held.
            if (!hasLog && !restored && appliedIndex >= 0)
                throw new DamageException(log.toString(), "the log is missing");
            raft = new RaftNode(
                    log,
                    identity.idOf(name),
                    identity.seat(),
                    restored ? List.of(identity.seat()) : founders,
                    new RaftTransport(name, member.peers(), snapshots::inUse, this::requireLogRoom),
                    new RaftListener(this, snapshots));
        } catch (IOException e) {
            replica.close();
            throw e;
        }
    }

    @Override
    public Structure structure() {
        return this;
    }

    @Override
    public Engine engine() {
        return replica.engine();
    }

    @Override
    public @Nullable Part converse(long id, int epoch, Answers answers) {
        return ownership.converse(id, epoch, answers);
    }

    /** Any thread may call this. */
    long appliedIndex() {
        return appliedIndex;
    }

    /** The entry that is being applied, or else the last that was. */
    long applyingIndex() {
        return Math.max(applyingIndex, appliedIndex);
    }

    /** Called by Ratis, which it holds up while this member's disk is behind. */
    void committed(long term, long index, Entry entry) {
        Committed next = new Committed(term, index, entry, entry.piece().remaining() + Entry.HEADER_BYTES);
        backlogRoom.acquireUninterruptibly(next.bytes);
        member.engineThread().execute(() -> unapplied.add(next));
    }

    /** Called by Ratis once a snapshot has arrived. Returns when the replica has been opened from it. */
    void reload() throws IOException {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        member.engineThread().execute(() -> reloading = done);
        try {
            CompletableFuture.anyOf(done, stopped).get();
        } catch (InterruptedException | ExecutionException e) {
            throw new InterruptedIOException(e.toString());
        }
    }

    /** Any thread may call this. */
    void leadershipChanged() {
        member.engineThread().execute(ownership::changed);
    }

    /** Any thread may call this. */
    void logFailed(Throwable cause) {
        member.workers().fatal().accept(cause);
    }

    /** Applies what has been committed. Its answers should then be sent before {@link #runDue}. */
    void applyCommitted() {
        if (reloading != null && !replica.isBusy()) reopen(reloading);
        while (reloading == null && !unapplied.isEmpty() && !replica.isBehind()) {
            Committed next = unapplied.remove();
            backlogRoom.release(next.bytes);
            retention.grew(next.index, next.bytes);
            applyingIndex = next.index;
            Entry entry = next.entry;
            if (entry.countsIn(next.term)) {
                ownership.before(entry);
                replica.apply(next.term, next.index, entry.piece(), entry.continues());
                ownership.after(entry);
            }
            appliedIndex = next.index;
        }
        if (ownership.isOwner()) engine().runDue();
    }

    void runDue() {
        if (reloading == null) replica.runDue(member.nowNanos());
        roomHere = replica.hasRoom(0, member.nowNanos());
        ownership.runDue();
    }

    long nanosUntilDue() {
        boolean canApply = reloading == null ? !unapplied.isEmpty() && !replica.isBehind() : !replica.isBusy();
        return canApply ? 0 : ownership.nanosUntilDue();
    }

    /** Whether its owner, if that is this member, must take no more verbs for now. */
    boolean isCongested() {
        return ownership.isOwner()
                && (replica.isBehind() || ownership.reign().unappliedBytes() >= settings.residentBytes() / 2);
    }

    /** Every so often, on another thread. */
    void tidy() throws IOException {
        // Ratis stores the first voters only with the first leader's first entry.
        if (restored && raft.syncedIndex() > StructureBackup.FIRST_INDEX) {
            Files.delete(folder.resolve(RESTORED));
            new DiskFolder(folder).sync();
            restored = false;
        }
        snapshots.tidy();
        var snapshot = snapshots.getLatestSnapshot();
        if (snapshot != null)
            raft.purgeThrough(roomHere ? Math.min(snapshot.getIndex(), retention.purgeable()) : snapshot.getIndex());
    }

    /** Whether this member's disk has room for puts. Any thread may call this. */
    boolean hasRoomHere() {
        return roomHere;
    }

    /** Whether its log can grow at all, out of the reserve if need be. Any thread may call this. */
    boolean makeRoomInLog() throws IOException {
        return replica.makeRoomInLog(LogRoom.BYTES);
    }

    void forget(String queue) {
        member.hostFor(this).forget(queue);
    }

    void dropPassingState() {
        try {
            replica.dropPassingState();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void append(LogRecord record) {
        ownership.reign().append(record, member.nowNanos());
    }

    @Override
    public void hurry() {
        ownership.reign().hurry();
    }

    @Override
    public boolean hasRoom() {
        return othersHaveRoom && replica.hasRoom(ownership.reign().unappliedBytes(), member.nowNanos());
    }

    /** Stops Ratis. The engine's thread has stopped already. */
    void stopReplicating() throws IOException {
        backlogRoom.release(Integer.MAX_VALUE - BACKLOG_BYTES);
        stopped.completeExceptionally(new IOException("the member is stopping"));
        raft.close();
    }

    /** Call this once the store's workers have stopped. */
    void closeFiles() throws IOException {
        replica.close();
    }

    private void reopen(CompletableFuture<Boolean> done) {
        ownership.abdicate();
        for (Committed superseded : unapplied) backlogRoom.release(superseded.bytes);
        unapplied.clear();
        try {
            replica.close();
            replica = openReplica(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reloading = null;
        done.complete(true);
    }

    private void requireLogRoom() throws IOException {
        if (!makeRoomInLog()) throw new DiskFullException(folder.toString(), null);
    }

    private Replica openReplica(boolean hasLog) throws IOException {
        var listener = new Replica.Listener() {
            @Override
            public void checkpointed(Replica.Snapshot snapshot) {
                snapshots.taken(snapshot);
            }

            @Override
            public void damaged(DamageException damage) {
                member.engineThread().execute(() -> member.damaged(Structure.this, damage));
            }
        };
        Replica opened = new Replica(
                new DiskFolder(folder),
                hasLog,
                snapshots.folder(),
                settings,
                member.workers(),
                this::newEngine,
                listener);
        var snapshot = snapshots.getLatestSnapshot();
        if (snapshot != null) appliedIndex = snapshot.getIndex();
        return opened;
    }

    private Engine newEngine(Bodies bodies) {
        return new Engine(member.identity().group(), name, this, bodies, member.hostFor(this), capacity);
    }
}
