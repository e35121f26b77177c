package dev.waybill.engine;

/**
 * How much memory the engine may use for what cannot move to disk.
 *
 * @param uncommittedBytes the puts of all open units of work together
 * @param indexBytes all indexes together
 */
public record Capacity(long uncommittedBytes, long indexBytes) {
    public static Capacity ofHeap(long heapBytes) {
        // One unit of work is one record, whose length is an int.
        return new Capacity(Math.min(heapBytes / 4, 1L << 30), heapBytes / 4);
    }
}
