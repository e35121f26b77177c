package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes and syncs records as {@link Batch}es. One thread uses it at a time. */
final class LogWriter extends RecordPacker implements Closeable {
    private static final byte[] ZEROS = new byte[Folder.BLOCK_BYTES];

    private final LogFiles files;
    private final long storeId;
    private final ByteBuffer batch;

    private Folder.File file;
    private long fileNumber;
    private int fileBytes;
    private int offset;
    private long sequence;
    private long writtenBytes;

    LogWriter(LogFiles files, long storeId, LogPosition start) throws IOException {
        this.files = files;
        this.storeId = storeId;
        this.fileNumber = start.file();
        this.offset = start.offset();
        this.sequence = start.sequence();
        this.file = files.openForWriting(fileNumber);
        this.fileBytes = (int) file.size();
        this.batch = alignedBuffer(Math.min(Batch.MAX_BYTES, fileBytes));
    }

    static ByteBuffer alignedBuffer(int bytes) {
        return ByteBuffer.allocateDirect(bytes + Folder.BLOCK_BYTES)
                .alignedSlice(Folder.BLOCK_BYTES)
                .slice(0, bytes);
    }

    /** Returns once the records are durable. With none it writes an empty batch, which vouches for the one before. */
    LogPosition write(List<LogRecord> records) throws IOException {
        pack(records);
        return new LogPosition(fileNumber, offset, sequence);
    }

    long writtenBytes() {
        return writtenBytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    @Override
    protected ByteBuffer begin(boolean continues) throws IOException {
        if (offset == fileBytes) {
            file.close();
            file = files.openForWriting(++fileNumber);
            fileBytes = (int) file.size();
            offset = LogFiles.FIRST_BLOCK_BYTES;
        }
        batch.limit(Math.min(batch.capacity(), fileBytes - offset)).position(Batch.HEADER_BYTES);
        return batch.put(Batch.CONTINUES_AT, (byte) (continues ? 1 : 0));
    }

    @Override
    protected void end(ByteBuffer full, boolean last) throws IOException {
        int length = batch.position();
        batch.putLong(Batch.STORE_ID_AT, storeId)
                .putInt(Batch.LENGTH_AT, length)
                .putLong(Batch.SEQUENCE_AT, sequence);
        batch.putInt(Batch.CHECKSUM_AT, Checksums.of(batch, Batch.LENGTH_AT, length));
        batch.put(ZEROS, 0, Batch.padded(length) - length).flip();
        file.write(batch, offset);
        file.sync();
        offset += Batch.padded(length);
        writtenBytes += Batch.padded(length);
        sequence++;
    }
}
