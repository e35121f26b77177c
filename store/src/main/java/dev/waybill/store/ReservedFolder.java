package dev.waybill.store;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A folder that keeps some of its disk in hand, as files of zeros, and gives one up whenever a write finds no room. So
 * messages can still be got, and their space reclaimed, after another program has filled the disk. Any thread may use it.
 */
final class ReservedFolder implements Folder {
    static final String STEM = "reserve-";

    /** A disk with less than this free is why a write failed. The exception itself does not say. */
    private static final long NEARLY_NOTHING = 2L * Batch.MAX_BYTES;

    private final Folder disk;
    private final int pieceBytes;
    private final AtomicInteger pieces = new AtomicInteger();

    ReservedFolder(Folder disk, int pieceBytes) throws IOException {
        this.disk = disk;
        this.pieceBytes = pieceBytes;
        List<String> names = disk.list();
        while (names.contains(STEM + pieces.get())) pieces.incrementAndGet();
    }

    long reservedBytes() {
        return (long) pieces.get() * pieceBytes;
    }

    /** Adds a piece, unless there is no room for it. */
    synchronized void grow() throws IOException {
        String name = STEM + pieces.get();
        try {
            disk.create(name).close();
            // Past the page cache, where the log's next sync might have to wait for them.
            try (File file = disk.openForBlocks(name)) {
                LogFiles.fillWithZeros(file, pieceBytes);
            }
            pieces.incrementAndGet();
        } catch (IOException e) {
            if (!isFull()) throw e;
            disk.delete(name);
        }
    }

    /** For a writer that cannot try again: gives up pieces until so much is free, and says whether it is. */
    boolean makeRoom(long bytes) throws IOException {
        while (disk.freeBytes() < bytes) {
            if (!shrink()) return false;
        }
        return true;
    }

    @Override
    public File create(String name) throws IOException {
        return guarded(name, withRoom(name, () -> disk.create(name)));
    }

    @Override
    public File open(String name) throws IOException {
        return disk.open(name);
    }

    @Override
    public File openForBlocks(String name) throws IOException {
        return guarded(name, disk.openForBlocks(name));
    }

    @Override
    public List<String> list() throws IOException {
        return disk.list();
    }

    @Override
    public void rename(String from, String to) throws IOException {
        disk.rename(from, to);
    }

    @Override
    public void delete(String name) throws IOException {
        disk.delete(name);
    }

    @Override
    public void sync() throws IOException {
        disk.sync();
    }

    @Override
    public long freeBytes() throws IOException {
        return disk.freeBytes();
    }

    @Override
    public String pathOf(String name) {
        return disk.pathOf(name);
    }

    private <T> T withRoom(String name, Workers.Job<T> attempt) throws IOException {
        while (true) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (!isFull()) throw e;
                if (!shrink()) throw new DiskFullException(pathOf(name), e);
            }
        }
    }

    private boolean isFull() throws IOException {
        return disk.freeBytes() < NEARLY_NOTHING;
    }

    private synchronized boolean shrink() throws IOException {
        if (pieces.get() == 0) return false;
        disk.delete(STEM + pieces.decrementAndGet());
        // A file system with a journal lends the blocks out again only once their release is durable.
        disk.sync();
        return true;
    }

    private File guarded(String name, File file) {
        return new File() {
            @Override
            public void read(ByteBuffer into, long offset) throws IOException {
                file.read(into, offset);
            }

            @Override
            public void write(ByteBuffer from, long offset) throws IOException {
                int start = from.position();
                var _ = withRoom(name, () -> {
                    file.write(from.position(start), offset);
                    return file;
                });
            }

            @Override
            public void sync() throws IOException {
                file.sync();
            }

            @Override
            public long size() throws IOException {
                return file.size();
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
