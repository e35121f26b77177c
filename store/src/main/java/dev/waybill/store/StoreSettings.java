package dev.waybill.store;

/**
 * The store's sizes. None of them bears on whether a commit is synced.
 *
 * @param logFileBytes a multiple of {@link Folder#BLOCK_BYTES}
 * @param checkpointBytes how much log leads to a checkpoint; less does if its messages are staying
 * @param residentBytes how much of memory messages may fill before they move to disk; at twice this, senders wait
 * @param bodyFileBytes the size at which a body file is ended
 * @param keepsLog whether a log file that is no longer needed is left for archiving, and not used again
 */
public record StoreSettings(
        int logFileBytes, long checkpointBytes, long residentBytes, int bodyFileBytes, boolean keepsLog) {
    public static StoreSettings ofHeap(long heapBytes) {
        long resident = Math.min(heapBytes / 10, 128L << 20);
        return new StoreSettings(16 << 20, 128L << 20, resident, (int) Math.min(resident, 32 << 20), false);
    }

    /** Senders wait when this much log is in use. */
    public long activeLogBytes() {
        return 2 * checkpointBytes;
    }

    public StoreSettings withLog(int fileBytes, long activeBytes, boolean kept) {
        return new StoreSettings(fileBytes, activeBytes / 2, residentBytes, bodyFileBytes, kept);
    }
}
