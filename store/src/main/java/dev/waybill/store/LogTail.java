package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads what a start would replay, and changes nothing. The queue manager may be running. */
public final class LogTail {
    public interface Listener {
        /** One of the records that rebuild the state before the first write. */
        void checkpointed(LogRecord record);

        void logged(LogRecord record);

        /** The records since the last call took this many writes, each of them synced. */
        void synced(long writes, long bytes) throws IOException;
    }

    private final Listener listener;
    private final List<LogRecord> records = new ArrayList<>();
    private LogPosition reached;

    private LogTail(Listener listener, LogPosition from) {
        this.listener = listener;
        this.reached = from;
    }

    public static void read(Folder log, Folder queues, Listener listener) throws IOException {
        read(log, Checkpoint.read(queues), listener);
    }

    static void read(Folder log, Checkpoint last, Listener listener) throws IOException {
        last.records().forEach(listener::checkpointed);
        LogTail tail = new LogTail(listener, last.position());
        for (LogPosition stuck = null; ; stuck = tail.reached) {
            LogFiles files = new LogFiles(log, StoreSettings.ofHeap(0));
            tail.records.clear();
            try {
                var _ = new LogReader(files, last.storeId(), tail.records::add, at -> tail.advance(files, at))
                        .replay(tail.reached);
                // Those that a last, unfinished record follows in its batch.
                tail.records.forEach(listener::logged);
                return;
            } catch (DamageException e) {
                // A write that was in progress looks like damage once another has followed it.
                if (tail.reached.equals(stuck)) throw e;
            }
        }
    }

    private void advance(LogFiles files, LogPosition at) throws IOException {
        long bytes = (long) at.offset() - reached.offset();
        for (long number = reached.file(); number < at.file(); number++) {
            try (Folder.File file = files.openForReading(number)) {
                bytes += file.size() - LogFiles.FIRST_BLOCK_BYTES;
            }
        }
        records.forEach(listener::logged);
        records.clear();
        listener.synced(at.sequence() - reached.sequence(), bytes);
        reached = at;
    }
}
