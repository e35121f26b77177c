package dev.waybill.engine;

import java.util.ArrayDeque;

/** Keeps the depth of all queues, and the messages on their way from disk, within the engine's {@link Capacity}. */
final class Memory {
    /** A position and a length on the queue, and a position and two offsets in the store. */
    static final int MESSAGE_BYTES = 32;

    private final Capacity capacity;
    private final Schedule schedule;
    private final ArrayDeque<Runnable> waitingToLoad = new ArrayDeque<>();
    private long depthBytes;
    private long loadingBytes;

    Memory(Capacity capacity, Schedule schedule) {
        this.capacity = capacity;
        this.schedule = schedule;
    }

    void deepen(int bytes) {
        depthBytes += bytes;
    }

    boolean hasRoomForDepth() {
        return depthBytes < capacity.depthBytes();
    }

    /** Returns false, and has {@code retry} run later, if too much is loading already. */
    boolean startLoading(long bytes, Runnable retry) {
        if (loadingBytes >= capacity.loadingBytes()) {
            waitingToLoad.add(retry);
            return false;
        }
        loadingBytes += bytes;
        return true;
    }

    void finishLoading(long bytes) {
        loadingBytes -= bytes;
        if (waitingToLoad.isEmpty()) return;
        schedule.nextTurn(() -> {
            while (loadingBytes < capacity.loadingBytes() && !waitingToLoad.isEmpty())
                waitingToLoad.remove().run();
        });
    }
}
