package dev.waybill.amqp;

import org.jspecify.annotations.Nullable;

/** A limit on the heap that is held for some purpose, which may be a share of a wider one. */
final class Budget {
    private final @Nullable Budget wider;
    private final long limitBytes;
    private long usedBytes;

    Budget(long limitBytes) {
        this(null, limitBytes);
    }

    Budget(@Nullable Budget wider, long limitBytes) {
        this.wider = wider;
        this.limitBytes = limitBytes;
    }

    boolean take(long bytes) {
        if (usedBytes + bytes > limitBytes || (wider != null && !wider.take(bytes))) return false;
        usedBytes += bytes;
        return true;
    }

    void give(long bytes) {
        // What was given up with a lost connection may be given again.
        long given = Math.min(bytes, usedBytes);
        usedBytes -= given;
        if (wider != null) wider.give(given);
    }

    void giveAll() {
        give(usedBytes);
    }
}
