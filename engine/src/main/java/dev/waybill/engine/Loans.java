package dev.waybill.engine;

import dev.waybill.protocol.Delivery;

/** What accounting needs of the messages that are on loan, oldest first. Keeping the messages themselves would cost the collector dearly. */
final class Loans {
    private static final long PERSISTENT = 1L << 62;
    private static final long POISON = 1L << 61;
    private static final int EXAMINED_AT = 30;
    private static final int MASK = (1 << EXAMINED_AT) - 1;

    /** Two numbers for each: its facts, and its put time. */
    private long[] ring = new long[4];

    private int first;
    private int end;

    static long factsOf(Delivery delivery) {
        return delivery.dataLength()
                | (long) Math.min(MASK, delivery.examined()) << EXAMINED_AT
                | (delivery.message().isPersistent() ? PERSISTENT : 0)
                | (delivery.backoutCount() >= 3 ? POISON : 0);
    }

    static int length(long facts) {
        return (int) facts & MASK;
    }

    static int examined(long facts) {
        return (int) (facts >> EXAMINED_AT) & MASK;
    }

    static boolean isPersistent(long facts) {
        return (facts & PERSISTENT) != 0;
    }

    /** Whether it had been backed out three times or more. */
    static boolean isPoison(long facts) {
        return (facts & POISON) != 0;
    }

    void add(Delivery delivery) {
        if (end - first == ring.length) grow();
        ring[end++ & (ring.length - 1)] = factsOf(delivery);
        ring[end++ & (ring.length - 1)] = delivery.message().putTimeMillis();
    }

    boolean isEmpty() {
        return first == end;
    }

    /** The oldest's facts, and at the next call its put time. */
    long next() {
        return ring[first++ & (ring.length - 1)];
    }

    void clear() {
        first = end;
    }

    private void grow() {
        long[] larger = new long[2 * ring.length];
        for (int at = first; at != end; at++) larger[at & (larger.length - 1)] = ring[at & (ring.length - 1)];
        ring = larger;
    }
}
