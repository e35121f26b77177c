package dev.waybill.engine;

/**
 * How much memory the engine may use for what cannot move to disk.
 *
 * @param uncommittedBytes the puts of all open units of work together
 * @param indexBytes all indexes together
 * @param depthBytes what is kept of each message on a queue, wherever its body lies
 * @param loadingBytes messages that have been asked of the disk and are not yet sent
 * @param handleBytes all clients' handles, with their selectors
 */
public record Capacity(long uncommittedBytes, long indexBytes, long depthBytes, long loadingBytes, long handleBytes) {
    public static Capacity ofHeap(long heapBytes) {
        // One unit of work is one record, whose length is an int.
        return new Capacity(
                Math.min(heapBytes / 4, 1L << 30), heapBytes / 4, heapBytes / 8 * 3, heapBytes / 16, heapBytes / 4);
    }
}
