package dev.waybill.store;

/**
 * The layout of one write to the log. It fills whole blocks, so it cannot tear an earlier one, and it is synced before
 * the next begins, so a later batch proves that it was once whole. Records run on from one batch into the next.
 */
final class Batch {
    /** The store's random id. No client knows it, so a message left in a recycled file cannot pass for a batch. */
    static final int STORE_ID_AT = 0;

    /** Covers everything after it. */
    static final int CHECKSUM_AT = 8;

    static final int LENGTH_AT = 12;
    static final int SEQUENCE_AT = 16;

    /** Zero unless the batch starts inside a record. A record that a crash left unfinished ends at the next zero. */
    static final int CONTINUES_AT = 24;

    static final int HEADER_BYTES = 25;
    static final int MAX_BYTES = 2 << 20;

    private Batch() {}

    static int padded(int length) {
        return (length + Folder.BLOCK_BYTES - 1) & -Folder.BLOCK_BYTES;
    }
}
