package dev.waybill.group;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets a follower that the majority did not need rest for a moment, so that it takes many entries with one sync. The
 * rest ends as soon as the others stop making progress. Each follower's sending thread calls this.
 */
final class Relief {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final int MOST_LOOKS = 10;

    /** A longer request shows that the follower is catching up, or that one sync already serves much. */
    private static final int SMALL_BYTES = 1 << 20;

    private final Map<String, Long> acknowledged = new ConcurrentHashMap<>();
    private final AtomicLong latestTerm = new AtomicLong();

    /** The follower has synced the entries up to {@code index}, which came in a request of so many bytes. */
    void answered(String seat, long term, long index, int bytes, int members) {
        if (latestTerm.getAndSet(term) != term) acknowledged.clear();
        acknowledged.put(seat, index);
        if (bytes > SMALL_BYTES) return;
        long reached = index;
        for (int look = 0; look < MOST_LOOKS && othersAt(reached, seat) >= members / 2; look++) {
            reached = 1 + furthest(term);
            LockSupport.parkNanos(LOOK_NANOS);
        }
    }

    /** The furthest that any follower has synced in this term. */
    long furthest(long term) {
        return latestTerm.get() != term ? -1 : acknowledged.values().stream().reduce(-1L, Math::max);
    }

    private int othersAt(long index, String seat) {
        int count = 0;
        for (Map.Entry<String, Long> other : acknowledged.entrySet()) {
            if (other.getValue() >= index && !other.getKey().equals(seat)) count++;
        }
        return count;
    }
}
