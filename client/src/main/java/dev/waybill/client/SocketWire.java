package dev.waybill.client;

import dev.waybill.protocol.Spin;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A socket. It never blocks in the socket itself, where an interrupt would close it under every conversation that shares it. */
final class SocketWire extends Wire {
    private static final long WRITE_RECHECK_MILLIS = 100;

    private final SocketChannel socket;
    private final Selector readable;
    private @Nullable SelectionKey watch;

    private SocketWire(SocketChannel socket, Selector readable, Spin spin) {
        super(spin);
        this.socket = socket;
        this.readable = readable;
    }

    static Wire connect(InetSocketAddress address, int timeoutMillis, Spin spin) throws IOException {
        if (address.isUnresolved()) throw new UnknownHostException("no such host");
        SocketChannel socket = SocketChannel.open();
        SocketWire wire = null;
        try {
            wire = new SocketWire(socket, Selector.open(), spin);
            socket.configureBlocking(false);
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
            if (!socket.connect(address) && !socket.finishConnect()) {
                socket.register(wire.readable, SelectionKey.OP_CONNECT);
                wire.readable.select(key -> {}, timeoutMillis);
                if (!socket.finishConnect()) throw new SocketTimeoutException("no answer in " + timeoutMillis + " ms");
            }
            socket.register(wire.readable, SelectionKey.OP_READ);
            return wire;
        } catch (IOException e) {
            (wire == null ? socket : wire).close();
            throw e;
        }
    }

    @Override
    int receive(ByteBuffer target) throws IOException {
        return socket.read(target);
    }

    @Override
    void send(ByteBuffer source) throws IOException {
        socket.write(source);
    }

    @Override
    boolean awaitReadable(long timeoutNanos) throws IOException {
        // To a selector 0 is for ever, and spares the kernel a timer.
        long millis = timeoutNanos == Link.FOREVER ? 0 : TimeUnit.NANOSECONDS.toMillis(timeoutNanos - 1) + 1;
        try {
            return readable.select(key -> {}, millis) > 0;
        } catch (ClosedSelectorException e) {
            throw new ClosedChannelException();
        }
    }

    @Override
    void wake() {
        readable.wakeup();
    }

    @Override
    void watch(Attendant attendant, Link link, boolean on) throws ClosedChannelException {
        try {
            if (watch != null) watch.interestOps(on ? SelectionKey.OP_READ : 0);
            else if (on) watch = socket.register(attendant.selector, SelectionKey.OP_READ, link);
        } catch (CancelledKeyException e) {
            throw new ClosedChannelException();
        }
    }

    @Override
    void awaitWritable() throws IOException {
        boolean interrupted = Thread.interrupted();
        try (Selector writable = Selector.open()) {
            socket.register(writable, SelectionKey.OP_WRITE);
            writable.select(WRITE_RECHECK_MILLIS);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        readable.close();
        socket.close();
        // The peer sees the end only when the last selector has let go of the socket.
        if (watch != null) watch.selector().wakeup();
    }
}
