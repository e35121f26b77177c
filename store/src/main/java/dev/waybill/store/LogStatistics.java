package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** What the log has done since the start. It lives on the engine's thread. */
final class LogStatistics {
    private static final long LONGEST_MICROS = TimeUnit.MINUTES.toMicros(10);

    private final Histogram syncMicros = new Histogram(LONGEST_MICROS, 2);
    private long records;
    private long commits;
    private long bytes;
    private long mostBytes;
    private long nanos;
    private long checkpoints;
    private long checkpointNanos;

    /** An empty batch is left out, since nobody waits for it. */
    void wrote(List<LogRecord> batch, long length, long tookNanos) {
        if (batch.isEmpty()) return;
        records += batch.size();
        for (int i = 0; i < batch.size(); i++) {
            if (batch.get(i) instanceof LogRecord.Commit) commits++;
        }
        bytes += length;
        mostBytes = Math.max(mostBytes, length);
        nanos += tookNanos;
        syncMicros.recordValue(Math.min(LONGEST_MICROS, tookNanos / 1000));
    }

    void checkpointed(long tookNanos) {
        checkpoints++;
        checkpointNanos = tookNanos;
    }

    /** By the keywords of DISPLAY LOGSTATUS. */
    Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>();
        values.put("WRITES", syncMicros.getTotalCount());
        values.put("RECORDS", records);
        values.put("COMMITS", commits);
        values.put("BYTES", bytes);
        values.put("MAXWRITE", mostBytes);
        values.put("SYNCUS", nanos / 1000);
        values.put("SYNCP50US", syncMicros.getValueAtPercentile(50));
        values.put("SYNCP99US", syncMicros.getValueAtPercentile(99));
        values.put("SYNCMAXUS", syncMicros.getMaxValue());
        values.put("CHECKPOINTS", checkpoints);
        values.put("CKPTMS", TimeUnit.NANOSECONDS.toMillis(checkpointNanos));
        return values;
    }
}
