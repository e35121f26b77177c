package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.store.DiskFolder;
import dev.waybill.store.Folder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a queue manager's log, which LogPath may put outside its data folder, and moves it when that changes. The two
 * folders hold the same id, so that a log is never missed, or taken for another's.
 */
final class LogFolder {
    static final String POINTER = "log-path";
    private static final String OWNER = "owner";
    private static final String USER = "data-path";
    private static final String ARRIVING = "owner.new";

    private LogFolder() {}

    /** Where it is now. */
    static Path of(Path data) throws IOException {
        Path pointer = data.resolve(POINTER);
        String saved = Files.exists(pointer) ? Files.readString(pointer).split("\n", 2)[1] : "";
        return saved.isEmpty() ? data.resolve("log") : Path.of(saved);
    }

    /** Call this with the data folder locked. With no path wanted, the log stays where it is. */
    static Path locate(Path data, @Nullable Path wanted) throws IOException {
        Path usual = data.resolve("log");
        Path pointer = data.resolve(POINTER);
        if (!Files.exists(pointer)) {
            if (wanted == null || isSame(wanted, usual)) return usual;
            write(pointer, UUID.randomUUID() + "\n");
        }
        String[] saved = Files.readString(pointer).split("\n", 2);
        String id = saved[0];
        Path present = saved[1].isEmpty() ? usual : Path.of(saved[1]);
        Path next = wanted == null ? present : wanted;
        if (saved[1].isEmpty() && isSame(next, usual)) return usual;
        boolean isThere = saved[1].isEmpty() || holds(present, OWNER, id);
        if (!isThere && !holds(next, OWNER, id))
            throw new IOException(
                    "its log is not in " + present + "; mount that disk, or give the log's new place as LogPath");
        if (!saved[1].isEmpty()) claim(isThere ? present : next, data, id);
        if (isThere && isSame(next, present)) return present;
        if (isThere) copy(present, next, id);
        claim(next, data, id);
        write(pointer, id + "\n" + next);
        if (isThere) {
            for (Path file : logFiles(present)) Files.delete(file);
            Files.deleteIfExists(present.resolve(OWNER));
            Files.deleteIfExists(present.resolve(USER));
        }
        return next;
    }

    /** A copy of a data folder has the same id, and must neither write the original's log nor move it. One that was moved may. */
    private static void claim(Path log, Path data, String id) throws IOException {
        Path record = log.resolve(USER);
        String own = data.toRealPath().toString();
        String user = Files.exists(record) ? Files.readString(record) : "";
        if (user.equals(own)) return;
        Path pointer = Path.of(user).resolve(POINTER);
        if (!user.isEmpty()
                && Files.exists(pointer)
                && !isSame(Path.of(user), data)
                && Files.readString(pointer).startsWith(id))
            throw new IOException("it is a copy of " + user + ", whose log is in " + log
                    + "; copy the log's files into this one's log folder, and delete its " + POINTER);
        write(record, own);
    }

    private static void copy(Path from, Path to, String id) throws IOException {
        DiskFolder folder = DataFolder.privateFolder(to);
        boolean used = Files.exists(to.resolve(OWNER))
                || Files.exists(to.resolve(ARRIVING))
                || !logFiles(to).isEmpty();
        if (used && !holds(to, OWNER, id) && !holds(to, ARRIVING, id))
            throw new IOException("LogPath " + to + " holds another queue manager's log");
        write(to.resolve(ARRIVING), id);
        Files.deleteIfExists(to.resolve(OWNER));
        for (Path stale : logFiles(to)) Files.delete(stale);
        for (Path file : logFiles(from)) {
            String name = file.getFileName().toString();
            Files.copy(file, to.resolve(name));
            try (Folder.File copy = folder.open(name)) {
                copy.sync();
            }
        }
        folder.sync();
        folder.rename(ARRIVING, OWNER);
        folder.sync();
    }

    private static List<Path> logFiles(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) return List.of();
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches("log-\\d+"))
                    .toList();
        }
    }

    private static boolean isSame(Path one, Path other) throws IOException {
        return (Files.exists(one) && Files.exists(other))
                ? Files.isSameFile(one, other)
                : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }

    private static boolean holds(Path folder, String name, String id) throws IOException {
        return Files.exists(folder.resolve(name))
                && Files.readString(folder.resolve(name)).equals(id);
    }

    private static void write(Path file, String text) throws IOException {
        DiskFolder folder = new DiskFolder(file.toAbsolutePath().resolveSibling(""));
        String name = file.getFileName().toString();
        try (Folder.File unfinished = folder.create(name + ".tmp")) {
            unfinished.write(ByteBuffer.wrap(text.getBytes(UTF_8)), 0);
            unfinished.sync();
        }
        folder.rename(name + ".tmp", name);
        folder.sync();
    }
}
