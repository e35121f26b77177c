package dev.waybill.engine;

import dev.waybill.protocol.Limits;

/**
 * A message's identity and its place in its queue, as one long that sorts in order of delivery: a lane for its
 * priority, then a serial number given at commit, whose lowest bit says that it is persistent.
 */
public final class Position {
    static final int LANES = Limits.MAX_PRIORITY + 1;

    /** After every message. */
    static final long END = Long.MAX_VALUE;

    private static final int LANE_SHIFT = 59;

    private Position() {}

    public static long serial(long position) {
        return position & ((1L << LANE_SHIFT) - 1);
    }

    public static boolean isPersistent(long position) {
        return (position & 1) != 0;
    }

    /** @param serial an even number */
    static long of(int priority, long serial, boolean persistent) {
        return inLane(Limits.MAX_PRIORITY - priority, serial) | (persistent ? 1 : 0);
    }

    static long inLane(int lane, long serial) {
        return (long) lane << LANE_SHIFT | serial;
    }

    static int priority(long position) {
        return Limits.MAX_PRIORITY - lane(position);
    }

    static int lane(long position) {
        return (int) (position >>> LANE_SHIFT);
    }

    /** The first even serial number after this message's. */
    static long serialAfter(long position) {
        return (serial(position) | 1) + 1;
    }
}
