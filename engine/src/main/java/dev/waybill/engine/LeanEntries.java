package dev.waybill.engine;

/**
 * An index at half the cost, for a queue too deep for the usual one. It cannot find an entry by its position, so it serves
 * only equality, and forgets a message when a search comes upon it.
 */
final class LeanEntries implements IndexEntries {
    static final int ENTRY_BYTES = KeyedPositions.ENTRY_BYTES / 2;

    private final PairSet byKey = new PairSet();
    private final LocalQueue queue;

    LeanEntries(LocalQueue queue) {
        this.queue = queue;
    }

    @Override
    public long bytes() {
        return (long) byKey.size() * ENTRY_BYTES;
    }

    @Override
    public void add(long position, long key) {
        byKey.add(key, position);
    }

    @Override
    public void forget(long position) {}

    @Override
    public long first(long lowKey, long highKey, long from) {
        long position = from;
        for (int gone = 0; lowKey == highKey && gone < Schedule.SLICE; gone++) {
            if (!byKey.seek(lowKey, position) || byKey.first() != lowKey) return Position.END;
            position = byKey.second();
            if (queue.has(position)) return position;
            byKey.removeFound();
        }
        return queue.firstFrom(position);
    }
}
