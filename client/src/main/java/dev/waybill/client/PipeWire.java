package dev.waybill.client;

import dev.waybill.protocol.InProcessPort;
import dev.waybill.protocol.Spin;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection to a queue manager in this JVM, which needs no socket. */
final class PipeWire extends Wire {
    private final InProcessPort.Connection connection;
    private final Semaphore readable = new Semaphore(0);
    private final Semaphore writable = new Semaphore(0);
    private volatile @Nullable Runnable watcher;

    PipeWire(InProcessPort.Connection connection, Spin spin) {
        super(spin);
        this.connection = connection;
        connection.answers().onBytes(this::arrived);
        connection.requests().onRoom(writable::release);
    }

    @Override
    void wake() {
        if (readable.availablePermits() == 0) readable.release();
    }

    @Override
    void watch(Attendant attendant, Link link, boolean on) {
        watcher = on ? () -> attendant.arrived(link) : null;
        if (on && connection.answers().available() != 0) attendant.arrived(link);
    }

    @Override
    public void close() {
        watcher = null;
        connection.close();
    }

    @Override
    int receive(ByteBuffer target) {
        int count = connection.answers().read(target);
        // No further write may come to announce what is left, or the end.
        if (count > 0 && connection.answers().available() != 0) arrived();
        return count;
    }

    @Override
    void send(ByteBuffer source) throws IOException {
        connection.requests().write(source);
    }

    @Override
    boolean awaitReadable(long timeoutNanos) {
        try {
            return readable.tryAcquire(timeoutNanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    void awaitWritable() {
        writable.acquireUninterruptibly();
        writable.drainPermits();
    }

    private void arrived() {
        wake();
        Runnable tell = watcher;
        if (tell != null) tell.run();
    }
}
