package dev.waybill.group;

import dev.waybill.engine.LogRecord;
import dev.waybill.protocol.Ids;
import dev.waybill.store.RecordPacker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The time for which one engine owns a structure, and that engine's log. Ratis's cost is for each entry, so one is under
 * way at a time and carries all that has gathered. Any failure ends the reign, and nothing is ever sent twice.
 */
final class Reign {
    /** Ratis steps down at an entry over 4 MiB. */
    private static final int PIECE_BYTES = 1 << 20;

    private static final int SMALL_BYTES = 64 << 10;

    private static final long UNAWAITED_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long NEVER = Long.MAX_VALUE;

    final long term;
    final long id = Ids.uniqueNumber();

    /** Set when its first, empty entry is applied. All that earlier owners will ever commit comes before that. */
    boolean begun;

    volatile boolean over;

    private final RaftNode raft;
    private final Executor submitter;
    private final Consumer<Reign> failed;
    private List<LogRecord> gathered = new ArrayList<>();
    private long gatheredBytes;
    private long sentBytes;
    private boolean sending;
    private long dueAtNanos = Long.MIN_VALUE;

    /** {@code failed} runs on any thread. */
    Reign(RaftNode raft, long term, Executor submitter, Consumer<Reign> failed) {
        this.raft = raft;
        this.term = term;
        this.submitter = submitter;
        this.failed = failed;
    }

    void append(LogRecord record, long nowNanos) {
        dueAtNanos = Math.min(dueAtNanos, nowNanos + UNAWAITED_NANOS);
        gathered.add(record);
        gatheredBytes += RecordPacker.sizeOf(record);
    }

    void hurry() {
        if (!gathered.isEmpty()) dueAtNanos = Long.MIN_VALUE;
    }

    long unappliedBytes() {
        return gatheredBytes + sentBytes;
    }

    long dueAtNanos() {
        return sending ? NEVER : dueAtNanos;
    }

    void sendIfDue(long nowNanos) {
        if (dueAtNanos() > nowNanos) return;
        List<LogRecord> records = gathered;
        sentBytes = gatheredBytes;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        dueAtNanos = NEVER;
        sending = true;
        Packer packer = new Packer(sentBytes);
        // Only a commit's size is certain. One piece waits for nothing, and so needs no other thread.
        Executor thread = sentBytes <= SMALL_BYTES && records.stream().allMatch(LogRecord.Commit.class::isInstance)
                ? Runnable::run
                : submitter;
        thread.execute(() -> {
            try {
                packer.pack(records);
            } catch (IOException | RuntimeException e) {
                failed.accept(Reign.this);
            }
        });
    }

    /** The last entry of what was sent has been applied. */
    void applied() {
        sending = false;
        sentBytes = 0;
    }

    private final class Packer extends RecordPacker {
        private long expectedBytes;
        private CompletableFuture<Boolean> previous = CompletableFuture.completedFuture(true);

        Packer(long expectedBytes) {
            this.expectedBytes = expectedBytes;
        }

        @Override
        protected ByteBuffer begin(boolean continues) {
            int bytes = (int) Math.min(PIECE_BYTES, expectedBytes);
            expectedBytes = PIECE_BYTES;
            return Entry.begin(bytes, term, id, continues);
        }

        @Override
        protected void end(ByteBuffer full, boolean last) throws IOException {
            // A piece follows only one that is committed, so that none can be missing from the middle of a record.
            if (!previous.join() || over) throw new IOException("the reign is over");
            previous = raft.append(Entry.end(full, last));
            var _ = previous.thenAccept(committed -> {
                if (!committed) failed.accept(Reign.this);
            });
        }
    }
}
