package dev.waybill.store;

/**
 * The store's sizes. None of them bears on whether a commit is synced.
 *
 * @param logFileBytes a multiple of {@link Folder#BLOCK_BYTES}
 * @param checkpointBytes how much log leads to a checkpoint; less does if its messages are staying
 * @param residentBytes how much of memory messages may fill before they move to disk; at twice this, senders wait
 * @param bodyFileBytes the size at which a body file is ended
 */
public record StoreSettings(int logFileBytes, long checkpointBytes, long residentBytes, int bodyFileBytes) {
    public static StoreSettings ofHeap(long heapBytes) {
        long resident = Math.min(heapBytes / 10, 128L << 20);
        return new StoreSettings(16 << 20, 128L << 20, resident, (int) Math.min(resident, 32 << 20));
    }
}
