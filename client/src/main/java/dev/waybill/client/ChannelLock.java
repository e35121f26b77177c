package dev.waybill.client;

import java.util.concurrent.locks.ReentrantLock;

/** A lock that a try-with-resources statement can hold. */
final class ChannelLock extends ReentrantLock {
    private static final long serialVersionUID = 1L;

    interface Held extends AutoCloseable {
        @Override
        void close();
    }

    private final transient Held held = this::unlock;

    /** Gives up every hold of this thread's, since one call may be made inside another. Returns what {@link #retake} needs. */
    int letGo() {
        int holds = getHoldCount();
        for (int i = 0; i < holds; i++) unlock();
        return holds;
    }

    @SuppressWarnings("LockNotBeforeTry") // The callers' own holds release these.
    void retake(int holds) {
        for (int i = 0; i < holds; i++) lock();
    }

    Held hold() {
        lock();
        return held;
    }
}
