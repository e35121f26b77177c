package dev.waybill.http;

import io.netty.handler.codec.http.HttpResponseStatus;

/** Bounds the memory of all the long bodies that are on their way in or out. Each is copied several times. */
final class Bodies {
    private static final int SHORT_BYTES = 64 << 10;

    final int limit;

    private long held;

    Bodies(long heapBytes) {
        limit = (int) Math.min(heapBytes / 16, Integer.MAX_VALUE);
    }

    static Refusal refusal() {
        return new Refusal(
                        HttpResponseStatus.SERVICE_UNAVAILABLE,
                        "too many long messages are on their way; try again, or give the queue manager a larger heap")
                .with("Retry-After", "1");
    }

    /** Whether one request's share may grow. A short body always may, and so may the only one. */
    boolean grow(long from, long to) {
        if (to <= from) return true;
        if (to > SHORT_BYTES && held > from && held - from + to > limit) return false;
        held += to - from;
        return true;
    }

    void release(long bytes) {
        held -= bytes;
    }
}
