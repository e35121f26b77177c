package dev.waybill.engine;

/** What an index keeps of each message. */
interface IndexEntries {
    long bytes();

    void add(long position, long key);

    void forget(long position);

    /** An available position, from {@code from} on, with none before it whose key is in a range; else {@link Position#END}. */
    long first(long lowKey, long highKey, long from);
}
