package dev.waybill.server;

import dev.waybill.group.Identity;
import dev.waybill.store.DiskFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A queue manager's folder, locked against any other for as long as this is open or the process lives. */
final class DataFolder implements Closeable {
    // Closing any channel to a file frees all of a process's locks on it, so a second start here must not open one.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    static final String GROUP = "group";
    static final String QUEUES = "queues";
    static final String LOCK = "lock";

    final DiskFolder log;
    final DiskFolder queues;

    private final Path realPath;
    private final FileChannel lock;

    private DataFolder(DiskFolder log, DiskFolder queues, Path realPath, FileChannel lock) {
        this.log = log;
        this.queues = queues;
        this.realPath = realPath;
        this.lock = lock;
    }

    static DataFolder open(Path path, @Nullable Path logPath) throws StartException {
        try {
            DiskFolder queues = privateFolder(path.resolve(QUEUES));
            Path realPath = path.toRealPath();
            if (!HELD.add(realPath)) throw inUse(path);
            FileChannel lock = null;
            try {
                lock = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                if (lock.tryLock() == null) throw inUse(path);
                return new DataFolder(openLog(path, logPath), queues, realPath, lock);
            } catch (IOException | StartException e) {
                if (lock != null) lock.close();
                HELD.remove(realPath);
                throw e;
            }
        } catch (IOException e) {
            throw new StartException("cannot write to the data folder " + path, e, "choose another with --data");
        }
    }

    static void checkUsed(Path path) throws IOException {
        if (!Files.isDirectory(path.resolve(QUEUES)))
            throw new IOException(path + " is not a queue manager's data folder, nor a backup of one");
    }

    static boolean isMembers(Path path) {
        return Files.exists(path.resolve(GROUP).resolve(Identity.FILE));
    }

    /** The group's part, for a member. */
    Path group() throws IOException {
        privateFolder(realPath.resolve(GROUP));
        return realPath.resolve(GROUP);
    }

    void checkNotAMembers() throws IOException {
        if (Files.exists(realPath.resolve(GROUP))) Identity.checkNone(new DiskFolder(realPath.resolve(GROUP)));
    }

    @Override
    public void close() throws IOException {
        lock.close();
        HELD.remove(realPath);
    }

    private static DiskFolder openLog(Path data, @Nullable Path logPath) throws StartException {
        try {
            return privateFolder(LogFolder.locate(data, logPath));
        } catch (IOException e) {
            throw new StartException("cannot open the log of " + data, e, logPath == null ? "" : "check LogPath");
        }
    }

    /** Another account that could read the messages here would have no need to sign in. */
    static DiskFolder privateFolder(Path path) throws IOException {
        boolean isNew = !Files.isDirectory(path);
        DiskFolder folder = new DiskFolder(path);
        if (isNew && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        }
        return folder;
    }

    private static StartException inUse(Path path) {
        return new StartException("the data folder " + path
                + " is in use by a running queue manager; stop it, or choose another with --data");
    }
}
