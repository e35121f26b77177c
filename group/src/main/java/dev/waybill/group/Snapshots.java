package dev.waybill.group;

import dev.waybill.store.Casualty;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Folder;
import dev.waybill.store.Repair;
import dev.waybill.store.Replica;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.SnapshotRetentionPolicy;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A structure's checkpoints, as Ratis sees them. One that is being sent is pinned by hard links. One that has arrived is
 * synced and set beside the old, before Ratis drops the log that it replaces.
 */
final class Snapshots implements StateMachineStorage {
    static final String QUEUES = "queues";

    private static final long UNUSED_NANOS = TimeUnit.MINUTES.toNanos(3);

    private final Path root;
    private final Path queues;
    private final Path arrived;
    private final Path outgoing;
    private final Path incoming;
    private final Map<Long, Long> pinnedAtNanos = new HashMap<>();
    private final AtomicInteger examinations = new AtomicInteger();
    private volatile Replica.@Nullable Snapshot latest;

    Snapshots(Path root) throws IOException {
        this.root = root;
        queues = root.resolve(QUEUES);
        arrived = root.resolve("queues.new");
        outgoing = root.resolve("outgoing");
        incoming = root.resolve("incoming");
        FileUtils.deleteFully(outgoing);
        FileUtils.deleteFully(incoming);
    }

    /** The folder for the replica, which is closed. If a snapshot has arrived, that now takes its place. */
    Folder folder() throws IOException {
        if (Files.exists(arrived)) {
            FileUtils.deleteFully(queues);
            Files.move(arrived, queues, StandardCopyOption.ATOMIC_MOVE);
            new DiskFolder(root).sync();
        }
        return new DiskFolder(queues);
    }

    synchronized void taken(Replica.Snapshot snapshot) {
        Replica.Snapshot known = latest;
        if (snapshot.index() >= (known == null ? 0 : known.index())) latest = snapshot;
    }

    /** Makes the newest of the incoming snapshots durable. Ratis itself syncs none of it. */
    void accept() throws IOException {
        Path newest;
        try (Stream<Path> files = Files.walk(incoming)) {
            // The checkpoint is sent last, so only a whole snapshot has one.
            newest = files.filter(file -> file.endsWith(Replica.CHECKPOINT + ".md5"))
                    .map(Path::getParent)
                    .max((a, b) -> Long.compare(indexOf(a), indexOf(b)))
                    .orElseThrow();
        }
        DiskFolder received = new DiskFolder(newest);
        for (String name : received.list()) {
            try (Folder.File file = received.open(name)) {
                file.sync();
            }
            if (name.endsWith(".md5")) received.delete(name);
        }
        received.sync();
        Replica.Snapshot snapshot = Replica.snapshotIn(received);
        Files.move(newest, arrived, StandardCopyOption.ATOMIC_MOVE);
        new DiskFolder(root).sync();
        taken(snapshot);
    }

    synchronized void inUse(long index) {
        pinnedAtNanos.computeIfPresent(index, (same, before) -> System.nanoTime());
    }

    /** Lets go of the snapshots that nobody is being sent. */
    synchronized void tidy() throws IOException {
        if (examinations.get() > 0) return;
        for (long index : List.copyOf(pinnedAtNanos.keySet())) {
            if (System.nanoTime() - pinnedAtNanos.getOrDefault(index, 0L) < UNUSED_NANOS) continue;
            pinnedAtNanos.remove(index);
            FileUtils.deleteFully(outgoing.resolve(Long.toString(index)));
        }
    }

    /** Tests every checksum of the snapshot that another member would be sent. This takes a while. */
    void examine() throws IOException {
        Replica.Snapshot snapshot = latest;
        if (snapshot == null) return;
        examinations.incrementAndGet();
        try {
            var _ = pin(snapshot);
            Path pinned = outgoing.resolve(Long.toString(snapshot.index()));
            List<Casualty> casualties = new Repair(null, DiskFolder.forReading(pinned)).casualties();
            if (!casualties.isEmpty())
                throw new DamageException(
                        queues.toString(), casualties.getFirst().finding());
        } finally {
            examinations.decrementAndGet();
        }
    }

    /** Deletes what is left of snapshots that were cut short. */
    void dropIncoming() throws IOException {
        FileUtils.deleteFully(incoming);
    }

    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        Replica.Snapshot snapshot = latest;
        return snapshot == null ? null : new Latest(snapshot);
    }

    @Override
    public File getSnapshotDir() {
        return outgoing.toFile();
    }

    @Override
    public File getTmpDir() {
        return incoming.toFile();
    }

    // The replica makes and deletes its own checkpoints.

    @Override
    public void init(RaftStorage storage) {}

    @Override
    public void format() {}

    @Override
    public void cleanupOldSnapshots(SnapshotRetentionPolicy policy) {}

    private static long indexOf(Path folder) {
        return Long.parseLong(folder.getFileName().toString());
    }

    private synchronized List<FileInfo> pin(Replica.Snapshot snapshot) throws IOException {
        Path folder = Files.createDirectories(outgoing.resolve(Long.toString(snapshot.index())));
        pinnedAtNanos.put(snapshot.index(), System.nanoTime());
        List<FileInfo> files = new ArrayList<>();
        for (String name : snapshot.files()) {
            Path link = folder.resolve(name);
            if (!Files.exists(link)) Files.createLink(link, queues.resolve(name));
            files.add(new FileInfo(link, null));
        }
        Path checkpoint = folder.resolve(Replica.CHECKPOINT);
        // A full disk may have cut an earlier one short.
        if (!Files.exists(checkpoint) || Files.size(checkpoint) < snapshot.checkpoint().length)
            Files.write(checkpoint, snapshot.checkpoint());
        files.add(new FileInfo(checkpoint, null));
        return files;
    }

    private final class Latest implements SnapshotInfo {
        private final Replica.Snapshot snapshot;
        private @Nullable List<FileInfo> files;

        Latest(Replica.Snapshot snapshot) {
            this.snapshot = snapshot;
        }

        @Override
        public TermIndex getTermIndex() {
            return TermIndex.valueOf(snapshot.term(), snapshot.index());
        }

        @Override
        public List<FileInfo> getFiles() {
            try {
                if (files == null) files = pin(snapshot);
                return files;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public String toString() {
            return getTermIndex().toString();
        }
    }
}
