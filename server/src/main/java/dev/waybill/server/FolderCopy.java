package dev.waybill.server;

import dev.waybill.protocol.Ids;
import dev.waybill.store.Backup;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.Replica;
import dev.waybill.store.StoreSettings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Copies a data folder as it was at one moment. A backup is such a copy, and a restore is a copy of that. */
public final class FolderCopy {
    /** The store, which is not copied file by file, and what only describes the original. */
    private static final Set<String> LEFT_OUT = Set.of(
            DataFolder.QUEUES, "log", LogFolder.POINTER, DataFolder.LOCK, DataFolder.GROUP, "accounting", "services");

    private FolderCopy() {}

    /** The queue manager in {@code from} may be running. */
    public static void copy(Path from, Path to, Backup.Progress progress) throws IOException, StartException {
        DataFolder.checkUsed(from);
        if (DataFolder.isMembers(from))
            throw new IOException(
                    from
                            + " belongs to a member of a group, whose copy could not rejoin it; save queues with waybill unload, and definitions with waybill dump");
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
            for (Path child : children(from)) {
                String name = child.getFileName().toString();
                if (!LEFT_OUT.contains(name)
                        && !name.startsWith(SetAside.STEM)
                        && !real(child).equals(real(log))) copyTree(child, to.resolve(name));
            }
            new DiskFolder(to).sync();
            new Backup(
                            DiskFolder.forReading(log),
                            DiskFolder.forReading(from.resolve(DataFolder.QUEUES)),
                            copy.log,
                            copy.queues)
                    .copy(StoreSettings.ofHeap(0), Ids.uniqueNumber(), progress);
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

    private static void copyTree(Path from, Path to) throws IOException {
        if (Files.isDirectory(from)) {
            DiskFolder folder = DataFolder.privateFolder(to);
            for (Path child : children(from)) copyTree(child, to.resolve(child.getFileName()));
            folder.sync();
        } else {
            try {
                copySynced(from, to);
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
