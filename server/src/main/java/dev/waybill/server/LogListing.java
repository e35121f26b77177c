package dev.waybill.server;

import dev.waybill.engine.Definition;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Field;
import dev.waybill.store.DiskFolder;
import dev.waybill.store.LogTail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A queue manager's log since its last checkpoint, in a person's terms. It shows no body and no attribute. */
public final class LogListing {
    /**
     * One thing that was logged. A field that does not apply is blank or 0.
     *
     * @param write counts the writes from 1
     * @param unit counts the units of work likewise
     */
    public record Entry(long write, long unit, String action, String object, String msgId, int bytes) {}

    /** How many writes had up to each size, in powers of two. */
    public record Totals(long writes, long bytes, long commits, long messageBytes, SortedMap<Long, Long> writeSizes) {}

    private record Known(String msgId, int bytes) {}

    private final Consumer<Entry> out;
    private final Map<Integer, String> queues = new HashMap<>();
    private final Map<Long, Known> messages = new HashMap<>();
    private final SortedMap<Long, Long> writeSizes = new TreeMap<>();
    private long writes;
    private long bytes;
    private long units;
    private long messageBytes;
    private boolean anyRecord;

    private LogListing(Consumer<Entry> out) {
        this.out = out;
    }

    public static Totals read(Path data, Consumer<Entry> out) throws IOException {
        Path log = LogFolder.of(data);
        if (!Files.isDirectory(data.resolve("queues")) || !Files.isDirectory(log))
            throw new IOException("no queue manager's log is there");
        LogListing listing = new LogListing(out);
        LogTail.read(new DiskFolder(log), new DiskFolder(data.resolve("queues")), new LogTail.Listener() {
            @Override
            public void checkpointed(LogRecord record) {
                if (record instanceof LogRecord.Define define) listing.learn(define);
            }

            @Override
            public void logged(LogRecord record) {
                listing.list(record);
            }

            @Override
            public void synced(long count, long size) {
                listing.count(count, size);
            }
        });
        return new Totals(listing.writes, listing.bytes, listing.units, listing.messageBytes, listing.writeSizes);
    }

    /** A write with no record only vouches for the one before it, and would hide how well commits share a sync. */
    private void count(long count, long size) {
        if (!anyRecord) return;
        anyRecord = false;
        writes += count;
        bytes += size;
        writeSizes.merge(Long.highestOneBit(2 * (size / count) - 1), count, Long::sum);
    }

    private void list(LogRecord record) {
        anyRecord = true;
        if (record instanceof LogRecord.Commit commit) unit("", commit.arrivals(), commit.removals());
        else if (record instanceof LogRecord.Prepare prepare) unit("PREPARED ", prepare.arrivals(), prepare.removals());
        else if (record instanceof LogRecord.Backout backout) {
            for (LogRecord.Return back : backout.returns())
                message(0, "BACKOUT", back.queue(), messages.get(back.position()));
        } else if (record instanceof LogRecord.Define define) {
            learn(define);
            change("DEFINE " + define.definition().type(), define.definition().name());
        } else if (record instanceof LogRecord.Undefine undefine) change("DELETE " + undefine.type(), undefine.name());
        else if (record instanceof LogRecord.Delete delete) change("DELETE QLOCAL", nameOf(delete.queue()));
        else if (record instanceof LogRecord.Clear clear) change("CLEAR QLOCAL", nameOf(clear.queue()));
        else if (record instanceof LogRecord.Unretain end) change("CLEAR TOPICSTR", end.topic());
        else if (record instanceof LogRecord.XaStanding xa) change("XA " + xa.state(), xa.xid());
    }

    private void unit(String state, List<LogRecord.Arrival> arrivals, List<LogRecord.Removal> removals) {
        units++;
        for (LogRecord.Removal get : removals) message(units, state + "GET", get.queue(), messages.get(get.position()));
        for (LogRecord.Arrival put : arrivals) {
            Known known = new Known(
                    HexFormat.of().formatHex(put.message().msgId()),
                    put.message().bodyLength());
            messageBytes += known.bytes;
            // A prepared message has no place in its queue yet.
            if (state.isEmpty()) messages.put(put.position(), known);
            if (put.queue() == LogRecord.Arrival.RETAINED)
                out.accept(new Entry(
                        writes + 1,
                        units,
                        state + "RETAIN",
                        put.message().get(Field.TOPIC, ""),
                        known.msgId,
                        known.bytes));
            else {
                for (int queue : put.queue() == LogRecord.Arrival.PUBLICATION ? put.holders() : new int[] {put.queue()})
                    message(units, state + "PUT", queue, known);
            }
        }
    }

    private void message(long unit, String action, int queue, @Nullable Known known) {
        out.accept(new Entry(
                writes + 1,
                unit,
                action,
                nameOf(queue),
                known == null ? "" : known.msgId,
                known == null ? 0 : known.bytes));
    }

    private void change(String action, String object) {
        out.accept(new Entry(writes + 1, 0, action, object, "", 0));
    }

    private void learn(LogRecord.Define define) {
        Definition object = define.definition();
        if (define.id() != 0)
            queues.put(define.id(), object.type() == ObjectType.SUB ? object.get("DEST") : object.name());
    }

    private String nameOf(int queue) {
        return queues.getOrDefault(queue, "#" + queue);
    }
}
