package dev.waybill.engine;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.LongUnaryOperator;

/** Chooses the messages whose headers are read from disk together. */
final class HeaderBatch {
    private static final int MAX_BYTES = 4 << 20;

    private HeaderBatch() {}

    /**
     * Starts with {@code first}, and goes on until a message that is in memory.
     *
     * @param following gives the next position to consider after one that was chosen
     */
    static long[] of(LocalQueue queue, long first, int maxCount, LongUnaryOperator following) {
        LongArrayList positions = new LongArrayList();
        long bytes = 0;
        long position = first;
        do {
            positions.add(position);
            bytes += queue.lengthAt(position);
            position = following.applyAsLong(position);
        } while (position != Position.END
                && positions.size() < maxCount
                && bytes < MAX_BYTES
                && queue.context.bodies().resident(position) == null);
        return positions.toLongArray();
    }
}
