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

    Held hold() {
        lock();
        return held;
    }
}
