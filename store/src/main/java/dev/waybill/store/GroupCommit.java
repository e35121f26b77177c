package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Syncs whatever records have gathered, with no timer for those that someone awaits. It lives on the engine's thread. */
final class GroupCommit {
    private static final long UNAWAITED_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long SEAL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long QUICK_SYNC_NANOS = TimeUnit.MICROSECONDS.toNanos(300);
    private static final int SMALL_BYTES = 256 << 10;
    private static final long NEVER = Long.MAX_VALUE;

    private record Written(LogPosition end, long bytes, long nanos) {}

    private final LogWriter writer;
    private final Workers workers;
    private final DiskPace pace;
    private final LogStatistics statistics;
    private final Consumer<LogRecord> apply;
    private List<LogRecord> gathered = new ArrayList<>();
    private long gatheredBytes;
    private long writingBytes;
    private boolean writing;
    private long dueAtNanos = NEVER;
    private LogPosition applied;

    GroupCommit(
            LogWriter writer, LogPosition start, Workers workers, LogStatistics statistics, Consumer<LogRecord> apply) {
        this.writer = writer;
        this.statistics = statistics;
        this.applied = start;
        this.workers = workers;
        this.pace = new DiskPace(workers, workers.logWriter(), QUICK_SYNC_NANOS, SMALL_BYTES);
        this.apply = apply;
    }

    /** Every record before this has been applied, and none after it. */
    LogPosition applied() {
        return applied;
    }

    long unappliedBytes() {
        return gatheredBytes + writingBytes;
    }

    boolean isIdle() {
        return !writing && dueAtNanos == NEVER;
    }

    void append(LogRecord record, long nowNanos) {
        if (gathered.isEmpty()) dueAtNanos = nowNanos + UNAWAITED_NANOS;
        gathered.add(record);
        gatheredBytes += RecordCodec.messageBytes(record);
    }

    void hurry() {
        if (!gathered.isEmpty()) dueAtNanos = Long.MIN_VALUE;
    }

    /** Brings forward the empty batch that tells a damaged last batch from a torn one. */
    void hurrySeal() {
        if (dueAtNanos != NEVER) dueAtNanos = Long.MIN_VALUE;
    }

    long dueAtNanos() {
        return writing ? NEVER : dueAtNanos;
    }

    void writeIfDue(long nowNanos) {
        if (dueAtNanos() > nowNanos) return;
        List<LogRecord> records = gathered;
        long bytes = gatheredBytes;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        writingBytes = bytes;
        writing = true;
        dueAtNanos = NEVER;
        workers.run(pace.executorFor(bytes), () -> pace.timed(bytes, () -> write(records)), written -> {
            statistics.wrote(records, written.bytes, written.nanos);
            writing = false;
            writingBytes = 0;
            if (gathered.isEmpty() && !records.isEmpty()) dueAtNanos = nowNanos + SEAL_NANOS;
            records.forEach(apply);
            applied = written.end;
        });
    }

    private Written write(List<LogRecord> records) throws IOException {
        long start = workers.nanos();
        long before = writer.writtenBytes();
        LogPosition end = writer.write(records);
        return new Written(end, writer.writtenBytes() - before, workers.nanos() - start);
    }
}
