package dev.waybill.engine;

/** Positions that each have a key, searchable by either. */
final class KeyedPositions implements IndexEntries {
    /** What one entry costs, with its leaves about two thirds full. */
    static final int ENTRY_BYTES = 44;

    private static final int NEARBY = 128;

    private final PairSet byKey = new PairSet();
    private final PairSet byPosition = new PairSet();

    int size() {
        return byKey.size();
    }

    @Override
    public long bytes() {
        return (long) size() * ENTRY_BYTES;
    }

    @Override
    public void forget(long position) {
        remove(position);
    }

    @Override
    public void add(long position, long key) {
        byKey.add(key, position);
        byPosition.add(position, key);
    }

    /** Returns the key that the position had, or Long.MAX_VALUE. */
    long remove(long position) {
        if (byKey.isEmpty() || !byPosition.find(position)) return Long.MAX_VALUE;
        long key = byPosition.second();
        byPosition.removeFound();
        byKey.remove(key, position);
        return key;
    }

    /** Long.MAX_VALUE if it has none. */
    long keyAt(long position) {
        return !byKey.isEmpty() && byPosition.find(position) ? byPosition.second() : Long.MAX_VALUE;
    }

    /** Long.MAX_VALUE if there is none. */
    long leastKey() {
        return byKey.seek(Long.MIN_VALUE) ? byKey.first() : Long.MAX_VALUE;
    }

    @Override
    public long first(long lowKey, long highKey, long from) {
        if (lowKey == highKey)
            return byKey.seek(lowKey, from) && byKey.first() == lowKey ? byKey.second() : Position.END;
        // A wide range has a member close by. A narrow one is cheap to search whole.
        boolean more = byPosition.seek(from);
        for (int i = 0; more && i < NEARBY; i++, more = byPosition.next()) {
            if (byPosition.second() >= lowKey && byPosition.second() <= highKey) return byPosition.first();
        }
        return more ? byKey.leastSecond(lowKey, highKey, from) : Position.END;
    }
}
