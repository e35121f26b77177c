package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.protocol.Encoder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes and syncs records as {@link Batch}es. One thread uses it at a time. */
final class LogWriter implements Closeable {
    private static final byte[] ZEROS = new byte[Folder.BLOCK_BYTES];

    private final LogFiles files;
    private final long storeId;
    private final ByteBuffer batch;
    private final Encoder head = new Encoder(1024);
    private final ByteBuffer number = ByteBuffer.allocate(Integer.BYTES);
    private Folder.File file;
    private long fileNumber;
    private int fileBytes;
    private int offset;
    private long sequence;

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
        begin(false);
        for (LogRecord record : records) {
            head.clear(64 << 10);
            RecordCodec.encode(record, head);
            // A record's length is never split, so that a reader can size its buffer at once.
            if (batch.remaining() < Integer.BYTES) turnOver(false);
            batch.putInt(Math.toIntExact(head.size() + RecordCodec.messageBytes(record)));
            put(head.view().array(), head.size());
            for (Arrival arrival : RecordCodec.arrivals(record)) {
                byte[] message = arrival.message().encoded();
                put(number.putInt(0, message.length).array(), Integer.BYTES);
                put(message, message.length);
            }
        }
        end();
        return new LogPosition(fileNumber, offset, sequence);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void put(byte[] bytes, int length) throws IOException {
        for (int at = 0; at < length; ) {
            if (!batch.hasRemaining()) turnOver(true);
            int count = Math.min(length - at, batch.remaining());
            batch.put(bytes, at, count);
            at += count;
        }
    }

    private void turnOver(boolean continues) throws IOException {
        end();
        begin(continues);
    }

    private void begin(boolean continues) throws IOException {
        if (offset == fileBytes) {
            file.close();
            file = files.openForWriting(++fileNumber);
            fileBytes = (int) file.size();
            offset = LogFiles.FIRST_BLOCK_BYTES;
        }
        batch.limit(Math.min(batch.capacity(), fileBytes - offset)).position(Batch.HEADER_BYTES);
        batch.put(Batch.CONTINUES_AT, (byte) (continues ? 1 : 0));
    }

    private void end() throws IOException {
        int length = batch.position();
        batch.putLong(Batch.STORE_ID_AT, storeId)
                .putInt(Batch.LENGTH_AT, length)
                .putLong(Batch.SEQUENCE_AT, sequence);
        batch.putInt(Batch.CHECKSUM_AT, Checksums.of(batch, Batch.LENGTH_AT, length));
        batch.put(ZEROS, 0, Batch.padded(length) - length).flip();
        file.write(batch, offset);
        file.sync();
        offset += Batch.padded(length);
        sequence++;
    }
}
