package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Writes records as a new log, after whatever files its folder has. Nothing reads it until a checkpoint names its start. */
final class FreshLog implements Closeable {
    private static final long WRITE_BYTES = 8 << 20;

    final LogPosition start;

    private final LogWriter writer;
    private final List<LogRecord> gathered = new ArrayList<>();
    private long gatheredBytes;

    FreshLog(Folder folder, StoreSettings settings, long storeId) throws IOException {
        LogFiles files = new LogFiles(folder, settings);
        start = new LogPosition(files.newest() + 1, LogPosition.FIRST.offset(), LogPosition.FIRST.sequence());
        writer = new LogWriter(files, storeId, start);
    }

    /** Throws an UncheckedIOException, so that a reader of another log does not take the failure for its own. */
    void add(LogRecord record) {
        gathered.add(record);
        gatheredBytes += RecordPacker.sizeOf(record);
        try {
            if (gatheredBytes >= WRITE_BYTES) write();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The second, empty batch vouches for the first. */
    void finish() throws IOException {
        write();
        write();
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private void write() throws IOException {
        var _ = writer.write(gathered);
        gathered.clear();
        gatheredBytes = 0;
    }
}
