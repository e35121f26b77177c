package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Holding;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Lets many queues hold one stored message. Each has it at the same position, and the last to lose it removes the body. */
final class Publications {
    private static final int ENTRY_BYTES = 128;

    private static final class Holders {
        final int[] queues;
        final BitSet gone;
        int remaining;

        Holders(int[] queues) {
            this.queues = queues;
            this.gone = new BitSet(queues.length);
            this.remaining = queues.length;
        }

        int[] remaining() {
            return IntStream.range(0, queues.length)
                    .filter(at -> !gone.get(at))
                    .map(at -> queues[at])
                    .toArray();
        }

        int bytes() {
            return ENTRY_BYTES + Integer.BYTES * queues.length;
        }
    }

    private final Memory memory;
    private final Long2ObjectOpenHashMap<Holders> byPosition = new Long2ObjectOpenHashMap<>();

    Publications(Memory memory) {
        this.memory = memory;
    }

    /** @param queues in order */
    void add(long position, int[] queues) {
        Holders holders = new Holders(queues);
        byPosition.put(position, holders);
        memory.deepen(holders.bytes());
    }

    int[] holdersOf(long position) {
        return byPosition.get(position).remaining();
    }

    /** Returns whether no queue has the message any more. */
    boolean leave(long position, int queue) {
        Holders holders = byPosition.isEmpty() ? null : byPosition.get(position);
        if (holders == null) return true;
        holders.gone.set(Arrays.binarySearch(holders.queues, queue));
        if (--holders.remaining > 0) return false;
        byPosition.remove(position);
        memory.deepen(-holders.bytes());
        return true;
    }

    void describe(List<LogRecord> records) {
        byPosition.long2ObjectEntrySet().fastForEach(entry -> {
            Holders holders = entry.getValue();
            if (!Position.isPersistent(entry.getLongKey())) return;
            records.add(new Holding(
                    entry.getLongKey(),
                    holders.remaining == holders.queues.length ? holders.queues : holders.remaining()));
        });
    }
}
