package dev.waybill.store;

import dev.waybill.engine.Engine;
import dev.waybill.engine.LogRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Decides when to checkpoint, spill and compact, and runs one {@link Round} at a time. Space is reclaimed in this
 * order: the bodies are synced, then the checkpoint, and only then is a log file recycled or a body file deleted.
 */
final class Housekeeper {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long NEVER = Long.MAX_VALUE;
    private static final int STAYING_WEIGHT = 3;

    private final Folder folder;
    private final LogFiles logFiles;
    private final BodyStore bodies;
    private final Engine engine;
    private final StoreSettings settings;
    private final Workers workers;
    private final long storeId;
    private final BodyFileWriter persistentWriter;
    private final BodyFileWriter spillWriter;
    private LogPosition checkpointed;
    private long lastFileNumber;
    private long lastSequence;
    private long quietAtNanos = NEVER;
    private boolean busy;

    Housekeeper(Store.Parts parts, Engine engine, Checkpoint last, long lastFileNumber) {
        this.folder = parts.queues();
        this.logFiles = parts.logFiles();
        this.bodies = parts.bodies();
        this.settings = parts.settings();
        this.workers = parts.workers();
        this.engine = engine;
        this.storeId = last.storeId();
        this.checkpointed = last.position();
        this.lastFileNumber = lastFileNumber;
        this.persistentWriter = new BodyFileWriter(folder, FileKind.BODIES);
        this.spillWriter = new BodyFileWriter(folder, FileKind.SPILL);
    }

    boolean isBusy() {
        return busy;
    }

    /** Whether senders must wait for it. */
    boolean isBehind(LogPosition applied) {
        return bodies.heapBytes() >= 2 * settings.residentBytes()
                || replayCost(applied) >= 2 * settings.checkpointBytes();
    }

    long dueAtNanos() {
        return busy ? NEVER : quietAtNanos;
    }

    void startIfDue(LogPosition applied, long nowNanos) {
        if (applied.sequence() != lastSequence) {
            lastSequence = applied.sequence();
            quietAtNanos = nowNanos + QUIET_NANOS;
        }
        if (busy) return;
        boolean crowded = bodies.heapBytes() >= settings.residentBytes();
        boolean mostlyTransitory = bodies.transitory.heapBytes() > bodies.persistent.heapBytes();
        if (replayCost(applied) >= settings.checkpointBytes()
                || (crowded && !mostlyTransitory)
                || bodies.persistent.retiredBytes() >= settings.checkpointBytes()) {
            start(bodies.persistent, applied, true, false);
        } else if (crowded || bodies.transitory.retiredBytes() > 0) {
            start(bodies.transitory, applied, crowded, false);
        } else if (nowNanos >= quietAtNanos) {
            Chain chain = bodies.persistent;
            boolean untidy = chain.retiredBytes() > 0
                    || !RewritePlan.compactions(chain, settings.bodyFileBytes(), true)
                            .isEmpty();
            if (untidy) start(chain, applied, true, true);
            else quietAtNanos = NEVER;
        }
    }

    /** During replay, on the caller's thread, so that a long tail fits in a smaller heap than the one that wrote it. */
    void checkpointIfCrowded(LogPosition replayed) throws IOException {
        if (bodies.heapBytes() < 2 * settings.residentBytes()) return;
        Round round = new Round(
                bodies.persistent,
                RewritePlan.spills(bodies.persistent, settings.bodyFileBytes()),
                () -> ++lastFileNumber);
        for (BodyFile file : round.install(checkpoint(round, replayed, engine.describe()))) file.delete();
        checkpointed = replayed;
    }

    /** A message that is staying must be written out some time, and weighs far more on a restart than one that left. */
    private long replayCost(LogPosition applied) {
        return applied.bytesSince(checkpointed, settings.logFileBytes())
                + STAYING_WEIGHT * bodies.persistent.heapBytes();
    }

    private void start(Chain chain, LogPosition applied, boolean spill, boolean quiet) {
        List<List<Segment>> runs = new ArrayList<>(RewritePlan.compactions(chain, settings.bodyFileBytes(), quiet));
        if (spill) runs.addAll(RewritePlan.spills(chain, settings.bodyFileBytes()));
        Round round = new Round(chain, runs, () -> ++lastFileNumber);
        busy = true;
        if (chain == bodies.transitory) {
            workers.run(workers.housekeeper(), () -> round.write(spillWriter), listed -> finish(round, listed));
            return;
        }
        List<LogRecord> records = engine.describe();
        Workers.Job<List<Checkpoint.Listed>> job = () -> {
            List<Checkpoint.Listed> listed = checkpoint(round, applied, records);
            logFiles.recycle(applied.file());
            return listed;
        };
        workers.run(workers.housekeeper(), job, listed -> {
            checkpointed = applied;
            finish(round, listed);
        });
    }

    private List<Checkpoint.Listed> checkpoint(Round round, LogPosition position, List<LogRecord> records)
            throws IOException {
        List<Checkpoint.Listed> listed = round.write(persistentWriter);
        new Checkpoint(storeId, position, records, listed).write(folder);
        return listed;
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
