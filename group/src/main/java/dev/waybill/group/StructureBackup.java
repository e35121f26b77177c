package dev.waybill.group;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Capacity;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Host;
import dev.waybill.engine.Log;
import dev.waybill.engine.LogRecord;
import dev.waybill.store.Backup;
import dev.waybill.store.DamageException;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Folder;
import dev.waybill.store.Replica;
import dev.waybill.store.StoreSettings;
import dev.waybill.store.Tally;
import dev.waybill.store.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.ratis.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** Copies a member's structures, each as a checkpoint with no log and no votes, and founds a new group on such copies. */
public final class StructureBackup {
    /** Where a restored structure's new log takes over. Past entry 0, so that other members are sent the snapshot. */
    private static final long FIRST_TERM = 1;

    static final long FIRST_INDEX = 1;

    private StructureBackup() {}

    /** The member whose {@code group} folder this is may be running. */
    public static void save(Path group, Path to, Tally.Part estimate) throws IOException {
        Identity identity = Identity.read(DiskFolder.forReading(group));
        for (String name : namesIn(group)) {
            Path log = group.resolve(name).resolve(Structure.LOG);
            if (!RaftNode.isBegun(log, identity.idOf(name))) continue;
            Path queues = group.resolve(name).resolve(Snapshots.QUEUES);
            Path copy = to.resolve(name);
            Tally.Part part = estimate.share(DiskFolder.bytesUnder(group.resolve(name)));
            var tail = new SegmentCopy(RaftNode.filesOf(log, identity.idOf(name)), copy.resolve(Structure.LOG), part);
            new Backup(DiskFolder.forReading(queues), new DiskFolder(copy), part).copyReplica(tail);
            boolean filled = fold(tail, new DiskFolder(copy), identity.group(), name);
            tail.delete();
            if (!filled) FileUtils.deleteFully(copy);
        }
        estimate.expect(0);
    }

    public static boolean canRefound(Path saved) {
        return Files.isDirectory(saved.resolve(Structure.DEFAULT));
    }

    /** Fills {@code to} as the only voter of a new group. The old group's folders are strangers to it. */
    public static void refound(Path group, Path saved, Path to, Tally.Part estimate) throws IOException {
        for (String name : namesIn(saved)) {
            Path structure = to.resolve(name);
            new Backup(
                            DiskFolder.forReading(saved.resolve(name)),
                            new DiskFolder(structure.resolve(Snapshots.QUEUES)),
                            estimate.share(DiskFolder.bytesUnder(saved.resolve(name))))
                    .copyReplica(_ -> {});
            Files.createFile(structure.resolve(Structure.RESTORED));
            new DiskFolder(structure).sync();
        }
        estimate.expect(0);
        Identity.read(DiskFolder.forReading(group)).refounded().writeTo(new DiskFolder(to));
    }

    /** The default structure first, so that every structure which its copy names is there by then. */
    private static List<String> namesIn(Path folder) throws IOException {
        return DiskFolder.forReading(folder).list().stream()
                .filter(name -> Files.isDirectory(folder.resolve(name)))
                .sorted(Comparator.comparing(name -> !name.equals(Structure.DEFAULT)))
                .toList();
    }

    /**
     * Applies all of the log, as this member would have on being elected. Returns false if it has been sent nothing yet.
     */
    private static boolean fold(SegmentCopy tail, Folder copy, String group, String name) throws IOException {
        long heapBytes = Runtime.getRuntime().maxMemory() / 2;
        AtomicBoolean filled = new AtomicBoolean(Replica.snapshotIn(copy).index() >= 0);
        Executor here = Runnable::run;
        Workers workers = new Workers(here, here, here, here, System::nanoTime, failure -> {
            throw new IllegalStateException(failure);
        });
        Idle idle = new Idle();
        try (Replica replica = new Replica(
                copy,
                true,
                copy,
                StoreSettings.ofHeap(heapBytes),
                workers,
                bodies -> new Engine(group, name, idle, bodies, idle, Capacity.ofHeap(heapBytes)),
                idle)) {
            tail.read(logged -> {
                if (!logged.hasStateMachineLogEntry()) return;
                filled.set(true);
                Entry entry = Entry.of(logged);
                if (entry.countsIn(logged.getTerm()))
                    replica.apply(logged.getTerm(), logged.getIndex(), entry.piece(), entry.continues());
                replica.checkpointIfCrowded();
            });
            replica.checkpointAs(FIRST_TERM, FIRST_INDEX);
        }
        return filled.get();
    }

    /** What is around an engine that only applies records, and has no clients. */
    private static final class Idle implements Log, Host, Replica.Listener {
        @Override
        public void append(LogRecord record) {
            throw new IllegalStateException("a copy logs nothing");
        }

        @Override
        public void hurry() {}

        @Override
        public boolean hasRoom() {
            return false;
        }

        @Override
        public void forget(String queue) {}

        @Override
        public @Nullable Agents agents() {
            return null;
        }

        @Override
        public void checkpointed(Replica.Snapshot snapshot) {}

        @Override
        public void damaged(DamageException damage) {
            throw new UncheckedIOException(damage);
        }
    }
}
