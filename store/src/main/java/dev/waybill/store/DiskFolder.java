package dev.waybill.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A folder on a real disk. */
public final class DiskFolder implements Folder {
    // The JDK copies a heap buffer through a direct one of the same size, which the thread then keeps.
    private static final int HEAP_TRANSFER_BYTES = 1 << 20;

    private final Path path;
    private final FileStore fileStore;
    private final Set<OpenOption> access;

    /** Creates the folder, and those above it, if need be. */
    public DiskFolder(Path path) throws IOException {
        this(path, Set.of(READ, WRITE));
    }

    /** For a folder that must not change, and may be on a disk that cannot. */
    public static DiskFolder forReading(Path path) throws IOException {
        return new DiskFolder(path, Set.of(READ));
    }

    /** The size of a file or of a whole tree, which may be changing. Reserves are not counted, since nothing copies them. */
    public static long bytesUnder(Path path) {
        java.io.File[] children = path.toFile().listFiles((_, name) -> !name.startsWith(ReservedFolder.STEM));
        return children == null
                ? path.toFile().length()
                : Stream.of(children)
                        .mapToLong(child -> bytesUnder(child.toPath()))
                        .sum();
    }

    private DiskFolder(Path path, Set<OpenOption> access) throws IOException {
        this.path = path;
        this.access = access;
        if (access.contains(WRITE)) createDurably(path.toAbsolutePath());
        this.fileStore = Files.getFileStore(path);
    }

    @Override
    public File create(String name) throws IOException {
        return new DiskFile(FileChannel.open(path.resolve(name), CREATE, TRUNCATE_EXISTING, READ, WRITE));
    }

    @Override
    public File open(String name) throws IOException {
        return new DiskFile(FileChannel.open(path.resolve(name), access));
    }

    @Override
    public File openForBlocks(String name) throws IOException {
        try {
            if (BLOCK_BYTES % fileStore.getBlockSize() != 0) return open(name);
            return new DiskFile(FileChannel.open(path.resolve(name), WRITE, direct()));
        } catch (IOException | ReflectiveOperationException | UnsupportedOperationException noDirectIo) {
            // Only speed is at stake: the sync that follows each write is what makes it durable.
            return open(name);
        }
    }

    /** By name, since the compiler warns of that class and no annotation quiets it. */
    private static OpenOption direct() throws ReflectiveOperationException {
        return (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption")
                .getField("DIRECT")
                .get(null);
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(path.resolve(from), path.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(path.resolve(name));
    }

    @Override
    public void sync() throws IOException {
        sync(path);
    }

    @Override
    public long freeBytes() throws IOException {
        return fileStore.getUsableSpace();
    }

    @Override
    public String pathOf(String name) {
        return path.resolve(name).toString();
    }

    private static void createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) return;
        createDurably(parent);
        Files.createDirectories(folder);
        sync(parent);
    }

    private static void sync(Path folder) throws IOException {
        // Java cannot open a folder there, so a name is left to the file system's own journal.
        if (System.getProperty("os.name", "").startsWith("Windows")) return;
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        }
    }

    private record DiskFile(FileChannel channel) implements File {
        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            for (long at = offset; into.hasRemaining(); ) {
                int count = channel.read(portion(into), at);
                if (count < 0) throw new EOFException("the file ends at offset " + at);
                into.position(into.position() + count);
                at += count;
            }
        }

        @Override
        public void write(ByteBuffer from, long offset) throws IOException {
            for (long at = offset; from.hasRemaining(); ) {
                int count = channel.write(portion(from), at);
                from.position(from.position() + count);
                at += count;
            }
        }

        @Override
        public void sync() throws IOException {
            channel.force(false);
        }

        @Override
        public long size() throws IOException {
            return channel.size();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }

        private static ByteBuffer portion(ByteBuffer buffer) {
            int length = buffer.isDirect() ? buffer.remaining() : Math.min(buffer.remaining(), HEAP_TRANSFER_BYTES);
            return buffer.slice(buffer.position(), length);
        }
    }
}
