package dev.waybill.store;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** Watches the disk's free space, so that puts are refused while there is still room to get messages. */
final class DiskSpace {
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Store.Parts parts;
    private long freeBytes;
    private long measuredAtNanos;

    DiskSpace(Store.Parts parts) {
        this.parts = parts;
        this.measuredAtNanos = parts.workers().nanos() - FRESH_NANOS;
    }

    /** Keeps enough for every message in memory to reach the log and a body file, and for the log to grow by gets. */
    boolean hasRoom(long unappliedBytes, long nowNanos) {
        if (nowNanos - measuredAtNanos >= FRESH_NANOS) {
            measuredAtNanos = nowNanos;
            try {
                freeBytes = Math.min(parts.queues().freeBytes(), parts.log().freeBytes());
            } catch (IOException e) {
                parts.workers().fatal().accept(e);
            }
        }
        return freeBytes
                >= parts.bodies().heapBytes()
                        + 2 * unappliedBytes
                        + 4L * parts.settings().logFileBytes();
    }
}
