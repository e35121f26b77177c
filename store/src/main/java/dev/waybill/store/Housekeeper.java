package dev.waybill.store;

import dev.waybill.engine.LogRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Decides when to checkpoint, spill and compact, and runs one {@link Round} at a time. Space is reclaimed in this
 * order: the bodies are synced, then the checkpoint, and only then is a log file recycled or a body file deleted.
 */
final class Housekeeper {
    /** Frees the log that a durable checkpoint has made unneeded. It runs on the housekeeper's thread. */
    @FunctionalInterface
    interface Reclaimer {
        void after(Checkpoint checkpoint) throws IOException;
    }

    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long NEVER = Long.MAX_VALUE;
    private static final int STAYING_WEIGHT = 3;

    final LogStatistics statistics = new LogStatistics();

    private final Folder folder;
    private final Reclaimer reclaimer;
    private final BodyStore bodies;
    private final Supplier<List<LogRecord>> state;
    private final StoreSettings settings;
    private final Workers workers;
    private final long storeId;
    private final BodyFileWriter persistentWriter;
    private final BodyFileWriter spillWriter;
    private long checkpointedBytes;
    private long lastFileNumber;
    private long lastSequence;
    private long quietAtNanos = NEVER;
    private long retryAtNanos = Long.MIN_VALUE;
    private long checkpointedFile;
    private boolean foundNoRoom;
    private boolean busy;

    /** Each {@code logBytes} below counts the log from {@code last} on. */
    Housekeeper(
            Shelf shelf, Supplier<List<LogRecord>> state, Checkpoint last, long lastFileNumber, Reclaimer reclaimer) {
        this.folder = shelf.queues();
        this.reclaimer = reclaimer;
        this.bodies = shelf.bodies();
        this.settings = shelf.settings();
        this.workers = shelf.workers();
        this.state = state;
        this.storeId = last.storeId();
        this.checkpointedFile = last.position().file();

        this.lastFileNumber = lastFileNumber;
        this.persistentWriter = new BodyFileWriter(folder, FileKind.BODIES);
        this.spillWriter = new BodyFileWriter(folder, FileKind.SPILL);
    }

    boolean isBusy() {
        return busy;
    }

    /** Whether senders must wait for it. */
    boolean isBehind(long logBytes) {
        return bodies.heapBytes() >= 2 * settings.residentBytes() || replayCost(logBytes) >= settings.activeLogBytes();
    }

    long dueAtNanos() {
        return busy ? NEVER : Math.max(quietAtNanos, retryAtNanos);
    }

    /** @param pinched whether the disk is nearly full, so that space is to be freed at the first chance */
    void startIfDue(LogPosition applied, long logBytes, long nowNanos, boolean pinched) {
        if (applied.sequence() != lastSequence) {
            lastSequence = applied.sequence();
            quietAtNanos = nowNanos + QUIET_NANOS;
        }
        if (busy || nowNanos < retryAtNanos) return;
        boolean crowded = bodies.heapBytes() >= settings.residentBytes();
        boolean mostlyTransitory = bodies.transitory.heapBytes() > bodies.persistent.heapBytes();
        boolean freesLog = applied.file() > checkpointedFile || logBytes - checkpointedBytes >= settings.logFileBytes();
        if ((pinched && (freesLog || bodies.persistent.retiredBytes() > 0))
                || replayCost(logBytes) >= settings.checkpointBytes()
                || (crowded && !mostlyTransitory)
                || bodies.persistent.retiredBytes() >= settings.checkpointBytes()) {
            start(bodies.persistent, applied, logBytes, true, false);
        } else if (crowded || bodies.transitory.retiredBytes() > 0) {
            start(bodies.transitory, applied, logBytes, crowded, false);
        } else if (nowNanos >= quietAtNanos) {
            Chain chain = bodies.persistent;
            boolean untidy = chain.retiredBytes() > 0
                    || !RewritePlan.compactions(chain, settings.bodyFileBytes(), true)
                            .isEmpty();
            if (untidy) start(chain, applied, logBytes, true, true);
            else quietAtNanos = NEVER;
        }
    }

    /** During replay, on the caller's thread, so that a long tail fits in a smaller heap than the one that wrote it. */
    void checkpointIfCrowded(LogPosition replayed, long logBytes) throws IOException {
        if (bodies.heapBytes() >= 2 * settings.residentBytes()) checkpointNow(replayed, logBytes);
    }

    void checkpointNow(LogPosition replayed, long logBytes) throws IOException {
        Round round = new Round(
                bodies.persistent,
                RewritePlan.spills(bodies.persistent, settings.bodyFileBytes()),
                () -> ++lastFileNumber);
        for (BodyFile file :
                round.install(checkpoint(round, replayed, state.get()).files())) file.delete();
        checkpointedBytes = logBytes;
    }

    /** A message that is staying must be written out some time, and weighs far more on a restart than one that left. */
    long replayCost(long logBytes) {
        return logBytes - checkpointedBytes + STAYING_WEIGHT * bodies.persistent.heapBytes();
    }

    private void start(Chain chain, LogPosition applied, long logBytes, boolean spill, boolean quiet) {
        // After a round that found no room, one with nothing optional may fit.
        List<List<Segment>> runs = new ArrayList<>(
                foundNoRoom && spill && !quiet
                        ? List.of()
                        : RewritePlan.compactions(chain, settings.bodyFileBytes(), quiet));
        if (spill) runs.addAll(RewritePlan.spills(chain, settings.bodyFileBytes()));
        Round round = new Round(chain, runs, () -> ++lastFileNumber);
        busy = true;
        if (chain == bodies.transitory) {
            attempt(round, () -> round.write(spillWriter, bodies.damaged), () -> {});
            return;
        }
        long startNanos = workers.nanos();
        List<LogRecord> records = state.get();
        Workers.Job<List<Checkpoint.Listed>> job = () -> {
            Checkpoint written = checkpoint(round, applied, records);
            reclaimer.after(written);
            return written.files();
        };
        attempt(round, job, () -> {
            checkpointedFile = applied.file();
            statistics.checkpointed(workers.nanos() - startNanos);
            checkpointedBytes = logBytes;
        });
    }

    /** A round that finds the disk full leaves nothing behind, and is made again later. */
    private void attempt(Round round, Workers.Job<List<Checkpoint.Listed>> job, Runnable succeeded) {
        Workers.Job<Optional<List<Checkpoint.Listed>>> guarded = () -> {
            try {
                return Optional.of(job.run());
            } catch (DiskFullException e) {
                round.discard(folder);
                return Optional.empty();
            }
        };
        workers.run(workers.housekeeper(), guarded, listed -> {
            if (listed.isEmpty() && !foundNoRoom)
                LoggerFactory.getLogger(Housekeeper.class)
                        .warn(
                                "The disk of {} has no room for a checkpoint; get some messages, or free space",
                                folder.pathOf(""));
            foundNoRoom = listed.isEmpty();
            if (listed.isPresent()) {
                succeeded.run();
                finish(round, listed.get());
                return;
            }
            round.abandon();
            busy = false;
            retryAtNanos = workers.nanos() + RETRY_NANOS;
            quietAtNanos = Math.min(quietAtNanos, retryAtNanos);
        });
    }

    private Checkpoint checkpoint(Round round, LogPosition position, List<LogRecord> records) throws IOException {
        Checkpoint checkpoint =
                new Checkpoint(storeId, position, records, round.write(persistentWriter, bodies.damaged));
        checkpoint.write(folder);
        return checkpoint;
    }

    private void finish(Round round, List<Checkpoint.Listed> listed) {
        busy = false;
        List<BodyFile> unneeded = round.install(listed);
        if (unneeded.isEmpty()) return;
        // By way of the reader, so that every read that was asked of these files is over.
        workers.reader()
                .execute(() -> workers.run(workers.housekeeper(), () -> {
                    for (BodyFile file : unneeded) file.delete();
                }));
    }
}
