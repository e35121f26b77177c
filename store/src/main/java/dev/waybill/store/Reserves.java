package dev.waybill.store;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** Keeps in hand what a checkpoint and the log would need if the disk filled now. It lives on the engine's thread. */
final class Reserves {
    /** A queue manager that runs for less, as in a test, is spared the writing. */
    private static final long FIRST_NANOS = TimeUnit.SECONDS.toNanos(20);

    private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    final ReservedFolder log;
    final ReservedFolder queues;

    private final int pieceBytes;
    private final Workers workers;
    private long notBeforeNanos;
    private boolean growing;
    private boolean wanting = true;

    Reserves(Folder log, Folder queues, StoreSettings settings, Workers workers) throws IOException {
        this.pieceBytes = settings.logFileBytes();
        this.log = new ReservedFolder(log, pieceBytes);
        this.queues = new ReservedFolder(queues, pieceBytes);
        this.workers = workers;
        this.notBeforeNanos = workers.nanos() + FIRST_NANOS;
    }

    boolean isGrowing() {
        return growing;
    }

    long dueAtNanos() {
        return wanting && !growing ? notBeforeNanos : Long.MAX_VALUE;
    }

    /** @param heapBytes the messages in memory, which a checkpoint must write */
    void growIfDue(long heapBytes, DiskSpace space, long nowNanos) {
        ReservedFolder lacking = log.reservedBytes() < 2L * pieceBytes
                ? log
                : queues.reservedBytes() < heapBytes + pieceBytes / 2 ? queues : null;
        wanting = lacking != null;
        if (lacking == null || growing || nowNanos < notBeforeNanos) return;
        if (!space.hasRoom(pieceBytes, nowNanos)) {
            notBeforeNanos = nowNanos + PAUSE_NANOS;
            return;
        }
        growing = true;
        workers.run(
                workers.housekeeper(),
                () -> {
                    lacking.grow();
                    return lacking;
                },
                _ -> growing = false);
    }
}
