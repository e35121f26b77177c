package dev.waybill.server;

import dev.waybill.group.Identity;
import dev.waybill.group.StructureBackup;
import dev.waybill.protocol.Ids;
import dev.waybill.store.Backup;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Replica;
import dev.waybill.store.StoreSettings;
import dev.waybill.store.Tally;
import dev.waybill.store.Workers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Copies a data folder as it was at one moment. A backup is such a copy, and a restore is a copy of that. */
public final class FolderCopy {
    /** In a member's backup, its copy of each structure. No start reads it. */
    private static final String STRUCTURES = "structures";

    /** The stores, which are not copied file by file, and what only describes the original. */
    private static final Set<String> LEFT_OUT = Set.of(
            DataFolder.QUEUES,
            "log",
            LogFolder.POINTER,
            DataFolder.LOCK,
            DataFolder.GROUP,
            STRUCTURES,
            "accounting",
            "services");

    private final Path from;
    private final Path to;
    private final Tally tally;

    public FolderCopy(Path from, Path to, Tally.Progress progress) {
        this.from = from;
        this.to = to;
        this.tally = new Tally(progress);
    }

    public boolean isOfAMember() {
        return DataFolder.isMembers(from);
    }

    /** The queue manager may be running. */
    public void backUp() throws IOException, StartException {
        Path group = from.resolve(DataFolder.GROUP);
        Tally.Part shared = tally.part(DiskFolder.bytesUnder(group));
        copy(() -> {
            reseat();
            DataFolder.privateFolder(to.resolve(STRUCTURES));
            StructureBackup.save(group, to.resolve(STRUCTURES), shared);
        });
    }

    /** A member gets its private queues back, and takes the shared ones from its group. */
    public void restore() throws IOException, StartException {
        copy(this::reseat);
    }

    /** The member becomes the founder of a new group, with the shared queues that the backup has. */
    public void restoreWholeGroup() throws IOException, StartException {
        Path saved = from.resolve(STRUCTURES);
        if (!isOfAMember() || !StructureBackup.canRefound(saved))
            throw new IOException(
                    from + " has no copy of a group's shared queues; give the backup of a member that was active");
        Tally.Part shared = tally.part(DiskFolder.bytesUnder(saved));
        copy(() -> {
            DataFolder.privateFolder(to.resolve(DataFolder.GROUP));
            StructureBackup.refound(from.resolve(DataFolder.GROUP), saved, to.resolve(DataFolder.GROUP), shared);
        });
    }

    /** So that no copy can vote in the original's place. */
    private void reseat() throws IOException {
        Identity.reseat(
                DiskFolder.forReading(from.resolve(DataFolder.GROUP)),
                DataFolder.privateFolder(to.resolve(DataFolder.GROUP)));
    }

    private void copy(Workers.Chore membersPart) throws IOException, StartException {
        DataFolder.checkUsed(from);
        if (real(to).startsWith(real(from)))
            throw new IOException(to + " is inside " + from + "; choose a folder elsewhere");
        if (Files.exists(to) && (!Files.isDirectory(to) || !children(to).isEmpty()))
            throw new IOException(
                    to + " is there already, and nothing is ever overwritten; give a new or empty folder");
        if (Files.notExists(from.resolve(DataFolder.QUEUES).resolve(Replica.CHECKPOINT)))
            throw new IOException(from + " has no checkpoint, as a backup that was cut short has none; use another");
        Path log = LogFolder.of(from);
        if (!Files.isDirectory(log)) throw new IOException("the log of " + from + " is not in " + log);
        DataFolder.privateFolder(to);
        try (DataFolder copy = DataFolder.open(to, null)) {
            Path queues = from.resolve(DataFolder.QUEUES);
            Tally.Part own = tally.part(DiskFolder.bytesUnder(log) + DiskFolder.bytesUnder(queues));
            List<Path> others = new ArrayList<>();
            for (Path child : children(from)) {
                String name = child.getFileName().toString();
                if (!LEFT_OUT.contains(name)
                        && !name.startsWith(SetAside.STEM)
                        && !real(child).equals(real(log))) others.add(child);
            }
            Tally.Part rest =
                    tally.part(others.stream().mapToLong(DiskFolder::bytesUnder).sum());
            if (isOfAMember()) membersPart.run();
            for (Path other : others) copyTree(other, to.resolve(other.getFileName()), rest);
            rest.expect(0);
            new DiskFolder(to).sync();
            // Last, since its checkpoint shows that the whole copy is complete.
            new Backup(DiskFolder.forReading(queues), copy.queues, own)
                    .copyStore(DiskFolder.forReading(log), copy.log, StoreSettings.ofHeap(0), Ids.uniqueNumber());
        } catch (IOException e) {
            throw new StartException("the copy in " + to + " is not complete", e, "delete it before you try again");
        }
    }

    static void copySynced(Path from, Path to) throws IOException {
        Files.copy(from, to);
        // Windows syncs only what is open for writing, but the copy of a read-only file is read-only too.
        StandardOpenOption access = Files.isWritable(to) ? StandardOpenOption.WRITE : StandardOpenOption.READ;
        try (FileChannel copy = FileChannel.open(to, access)) {
            copy.force(true);
        }
    }

    private static void copyTree(Path from, Path to, Tally.Part tally) throws IOException {
        if (Files.isDirectory(from)) {
            DiskFolder folder = DataFolder.privateFolder(to);
            for (Path child : children(from)) copyTree(child, to.resolve(child.getFileName()), tally);
            folder.sync();
        } else {
            try {
                copySynced(from, to);
                tally.copied(Files.size(to));
            } catch (NoSuchFileException _) {
                // The audit log has just rolled over.
            }
        }
    }

    /** With its links followed, as far as it exists. */
    private static Path real(Path path) throws IOException {
        Path whole = path.toAbsolutePath();
        Path parent = whole.getParent();
        return Files.exists(whole) || parent == null
                ? whole.toRealPath()
                : real(parent).resolve(whole.getFileName()).normalize();
    }

    /** Without the one that a new disk comes with, which only root can read. */
    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !child.endsWith("lost+found")).toList();
        }
    }
}
