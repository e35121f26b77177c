package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import dev.waybill.protocol.MalformedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Replays the log from a checkpoint's position. The first batch that is not whole is the torn tail, and the log ends
 * there, unless a later batch shows that it had been synced: that is damage.
 */
final class LogReader {
    @FunctionalInterface
    interface Progress {
        /** Every record before this position has been replayed, and none after it has begun. */
        void reached(LogPosition position) throws IOException;
    }

    private final LogFiles files;
    private final long storeId;
    private final Consumer<LogRecord> apply;
    private final Progress progress;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private final RecordUnpacker unpacker = new RecordUnpacker();
    private int windowOffset;

    private long sequence;
    private @Nullable Consumer<DamageException> lost;

    LogReader(LogFiles files, long storeId, Consumer<LogRecord> apply, Progress progress) {
        this.files = files;
        this.storeId = storeId;
        this.apply = apply;
        this.progress = progress;
    }

    /** Returns where the next batch goes. */
    LogPosition replay(LogPosition from) throws IOException {
        sequence = from.sequence();
        int offset = from.offset();
        for (long number = from.file(); ; number++, offset = LogFiles.FIRST_BLOCK_BYTES) {
            try (Folder.File file = open(number)) {
                // A killed process may have left writes in the page cache, which must not be served and then lost.
                file.sync();
                window.limit(0);
                int size = wholeBlocksOf(file);
                for (ByteBuffer batch; offset < size && (batch = wholeBatchAt(file, offset)) != null; ) {
                    unpack(batch, number, offset);
                    offset += Batch.padded(batch.limit());
                    sequence++;
                    if (unpacker.isBetweenRecords()) progress.reached(new LogPosition(number, offset, sequence));
                }
                if (offset < size) checkNothingFollows(file, number, offset);
                if (offset < size || number == files.newest()) return new LogPosition(number, offset, sequence);
            }
        }
    }

    /** Replays what it can, going on after each damaged place with the next batch that starts a record. */
    void salvage(LogPosition from, Consumer<DamageException> lost) throws IOException {
        this.lost = lost;
        for (LogPosition at = from; at != null; ) {
            try {
                var _ = replay(at);
                return;
            } catch (DamageException e) {
                lost.accept(e);
                at = resumption(at.file());
            }
        }
    }

    private void unpack(ByteBuffer batch, long number, int offset) throws DamageException {
        try {
            unpacker.unpack(batch.position(Batch.HEADER_BYTES), batch.get(Batch.CONTINUES_AT) != 0, apply);
        } catch (MalformedException e) {
            throw new DamageException(files.pathOf(number), offset, "batch " + sequence + " has " + e.getMessage());
        }
    }

    /** Each batch has its own checksum, so a salvage reads on in a file whose first block or length is wrong. */
    private Folder.File open(long number) throws IOException {
        try {
            return files.openForReading(number);
        } catch (IOException e) {
            if (lost == null) throw e;
            Folder.File file = files.openUnchecked(number);
            lost.accept(
                    e instanceof DamageException damage
                            ? damage
                            : new DamageException(files.pathOf(number), 0, "its first block cannot be read"));
            return file;
        }
    }

    private static int wholeBlocksOf(Folder.File file) throws IOException {
        return (int) file.size() / Folder.BLOCK_BYTES * Folder.BLOCK_BYTES;
    }

    private @Nullable LogPosition resumption(long firstFile) throws IOException {
        long failed = sequence;
        for (long number = firstFile; number <= files.newest(); number++) {
            try (Folder.File file = open(number)) {
                window.limit(0);
                for (int at = LogFiles.FIRST_BLOCK_BYTES; at < wholeBlocksOf(file); at += Folder.BLOCK_BYTES) {
                    sequence = sequenceOf(view(file, at, Batch.HEADER_BYTES));
                    ByteBuffer batch = sequence > failed ? wholeBatchAt(file, at) : null;
                    if (batch != null && batch.get(Batch.CONTINUES_AT) == 0)
                        return new LogPosition(number, at, sequence);
                }
            } catch (DamageException _) {
                // The rest of the log may still be whole.
            }
        }
        return null;
    }

    private @Nullable ByteBuffer wholeBatchAt(Folder.File file, int offset) throws IOException {
        ByteBuffer header = view(file, offset, Batch.HEADER_BYTES);
        int length = header.getInt(Batch.LENGTH_AT);
        if (sequenceOf(header) != sequence
                || length < Batch.HEADER_BYTES
                || length > Math.min(Batch.MAX_BYTES, file.size() - offset)) {
            return null;
        }
        ByteBuffer batch = view(file, offset, length);
        return batch.getInt(Batch.CHECKSUM_AT) == Checksums.of(batch, Batch.LENGTH_AT, length) ? batch : null;
    }

    private void checkNothingFollows(Folder.File file, long number, int offset) throws IOException {
        boolean follows = false;
        for (int at = offset + Folder.BLOCK_BYTES, size = wholeBlocksOf(file);
                at < size && !follows;
                at += Folder.BLOCK_BYTES) {
            follows = sequenceOf(view(file, at, Batch.HEADER_BYTES)) > sequence;
        }
        for (long later = number + 1; later <= files.newest() && !follows; later++) {
            try (Folder.File other = open(later)) {
                ByteBuffer header = ByteBuffer.allocate(Batch.HEADER_BYTES);
                other.read(header, LogFiles.FIRST_BLOCK_BYTES);
                follows = sequenceOf(header) > sequence;
            }
        }
        if (follows) {
            throw new DamageException(
                    files.pathOf(number), offset, "batch " + sequence + " was synced and cannot be read");
        }
    }

    /** Zero if no batch of this store starts here. */
    private long sequenceOf(ByteBuffer header) {
        return header.getLong(Batch.STORE_ID_AT) == storeId ? header.getLong(Batch.SEQUENCE_AT) : 0;
    }

    private ByteBuffer view(Folder.File file, int offset, int length) throws IOException {
        if (offset < windowOffset || offset + length > windowOffset + window.limit()) {
            windowOffset = offset;
            int bytes = (int) Math.min(Batch.MAX_BYTES, file.size() - offset);
            if (window.capacity() < bytes) window = ByteBuffer.allocateDirect(bytes);
            file.read(window.clear().limit(bytes), offset);
        }
        return window.slice(offset - windowOffset, length);
    }
}
