package dev.waybill.store;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** Watches the disk's free space, so that puts are refused while there is still room to get messages. */
final class DiskSpace {
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Shelf shelf;
    private final Folder log;
    private long freeBytes = -1;
    private long measuredAtNanos;

    DiskSpace(Shelf shelf, Folder log) {
        this.shelf = shelf;
        this.log = log;
    }

    /** Keeps enough for every message in memory to reach the log and a body file, and for the log to grow by gets. */
    boolean hasRoom(long unappliedBytes, long nowNanos) {
        return freeBytes(nowNanos)
                >= shelf.bodies().heapBytes()
                        + 2 * unappliedBytes
                        + 4L * shelf.settings().logFileBytes();
    }

    long freeBytes(long nowNanos) {
        if (freeBytes < 0 || nowNanos - measuredAtNanos >= FRESH_NANOS) {
            measuredAtNanos = nowNanos;
            try {
                freeBytes = Math.min(shelf.queues().freeBytes(), log.freeBytes());
            } catch (IOException e) {
                shelf.workers().fatal().accept(e);
            }
        }
        return freeBytes;
    }
}
