package dev.waybill.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The ring of log files. They are filled with zeros before use and recycled after it, so that a sync never has to wait
 * for the file system's own journal. Any thread may call this.
 */
final class LogFiles {
    static final int FIRST_BLOCK_BYTES = Folder.BLOCK_BYTES;

    private static final String ARCHIVE = ".archive";

    private final Folder folder;
    private final int fileBytes;
    private final long ringFiles;
    private final boolean keepsLog;
    private volatile long newest;

    LogFiles(Folder folder, StoreSettings settings) throws IOException {
        this.folder = folder;
        this.fileBytes = settings.logFileBytes();
        this.keepsLog = settings.keepsLog();
        this.ringFiles = settings.checkpointBytes() / fileBytes * 3 / 2 + 2;
        List<Long> numbers = FileKind.LOG.numbersIn(folder);
        newest = numbers.isEmpty() ? 0 : numbers.getLast();
    }

    long newest() {
        return newest;
    }

    String pathOf(long number) {
        return folder.pathOf(FileKind.LOG.nameOf(number));
    }

    Folder.File openForWriting(long number) throws IOException {
        prepare(number);
        return folder.openForBlocks(FileKind.LOG.nameOf(number));
    }

    /** Opens a file after checking that it is a log file and has the length that it was made with. */
    Folder.File openForReading(long number) throws IOException {
        Folder.File file = openUnchecked(number);
        try {
            ByteBuffer header =
                    ByteBuffer.allocate((int) Math.min(file.size(), FileKind.PREAMBLE_BYTES + Integer.BYTES));
            file.read(header, 0);
            FileKind.LOG.checkPreamble(header.flip(), pathOf(number));
            if (header.remaining() < Integer.BYTES || header.getInt() != file.size()) {
                throw new DamageException(pathOf(number), file.size(), "the file's length has changed");
            }
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    Folder.File openUnchecked(long number) throws IOException {
        String name = FileKind.LOG.nameOf(number);
        if (!folder.list().contains(name)) throw new DamageException(pathOf(number), 0, "the file is missing");
        return folder.open(name);
    }

    /** Makes sure that this file exists, the one before it being there already. */
    void prepare(long number) throws IOException {
        if (number > newest) create(number);
    }

    /** The files before {@code needed} are left for archiving, or become spares if the ring has a use for them. */
    synchronized void recycle(long needed) throws IOException {
        for (long number : FileKind.LOG.numbersIn(folder)) {
            if (number >= needed) break;
            String name = FileKind.LOG.nameOf(number);
            if (keepsLog) folder.rename(name, name + ARCHIVE);
            else if (newest - needed + 1 >= ringFiles || sizeOf(name) != fileBytes) folder.delete(name);
            else append(name);
        }
    }

    static void fillWithZeros(Folder.File file, int bytes) throws IOException {
        int chunk = Math.min(bytes, Batch.MAX_BYTES / 4);
        ByteBuffer zeros = LogWriter.alignedBuffer(chunk);
        for (int at = 0; at < bytes; at += chunk) file.write(zeros.clear().limit(Math.min(chunk, bytes - at)), at);
    }

    private long sizeOf(String name) throws IOException {
        try (Folder.File file = folder.open(name)) {
            return file.size();
        }
    }

    private synchronized void create(long number) throws IOException {
        if (number <= newest) return;
        String name = FileKind.LOG.unfinishedName();
        folder.create(name).close();
        try (Folder.File file = folder.openForBlocks(name)) {
            fillWithZeros(file, fileBytes);
            ByteBuffer first = LogWriter.alignedBuffer(FIRST_BLOCK_BYTES);
            FileKind.LOG.putPreamble(first).putInt(fileBytes);
            file.write(first.position(0).limit(FIRST_BLOCK_BYTES), 0);
            file.sync();
        }
        append(name);
    }

    // Synced one at a time, so that the ring has no gap and the writer never uses a name that could be lost.
    private synchronized void append(String name) throws IOException {
        long number = newest + 1;
        folder.rename(name, FileKind.LOG.nameOf(number));
        folder.sync();
        newest = number;
    }
}
