package dev.waybill.client;

import dev.waybill.protocol.Frame;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Spin;
import java.io.Closeable;
import java.io.EOFException;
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

/**
 * A socket, for one reader and one writer at a time. It never blocks in the socket itself, where an interrupt would
 * close it under every conversation that shares it.
 */
final class Wire implements Closeable {
    // The JDK copies through a direct buffer as large as the transfer, and each thread keeps its own for good.
    private static final int TRANSFER_BYTES = 256 << 10;
    private static final int FIRST_BUFFER_BYTES = 4 << 10;
    private static final long WRITE_RECHECK_MILLIS = 100;

    private final SocketChannel socket;
    private final Selector readable;
    private final Spin spin;
    private ByteBuffer input = ByteBuffer.allocate(FIRST_BUFFER_BYTES).flip();
    private boolean moreWaiting;
    private @Nullable SelectionKey watch;

    private Wire(SocketChannel socket, Selector readable, Spin spin) {
        this.socket = socket;
        this.spin = spin;
        this.readable = readable;
    }

    static Wire connect(InetSocketAddress address, int timeoutMillis, Spin spin) throws IOException {
        if (address.isUnresolved()) throw new UnknownHostException("no such host");
        SocketChannel socket = SocketChannel.open();
        Wire wire = null;
        try {
            wire = new Wire(socket, Selector.open(), spin);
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

    /** What has arrived and is not yet consumed. */
    ByteBuffer input() {
        return input;
    }

    /** Waits for bytes, an interrupt, {@link #wake} or the timeout, and says whether any came. */
    boolean read(long timeoutNanos) throws IOException {
        if (moreWaiting || timeoutNanos <= 0) return readNow();
        return spin.await(this::readNow, () -> awaitReadable(timeoutNanos) && readNow());
    }

    private boolean awaitReadable(long timeoutNanos) throws IOException {
        // To a selector 0 is for ever, and spares the kernel a timer.
        long millis = timeoutNanos == Link.FOREVER ? 0 : TimeUnit.NANOSECONDS.toMillis(timeoutNanos - 1) + 1;
        try {
            return readable.select(key -> {}, millis) > 0;
        } catch (ClosedSelectorException e) {
            throw new ClosedChannelException();
        }
    }

    private boolean readNow() throws IOException {
        makeRoom();
        int start = input.position();
        int end = input.limit();
        input.limit(Math.min(input.capacity(), end + TRANSFER_BYTES)).position(end);
        int count;
        try {
            count = socket.read(input);
            moreWaiting = !input.hasRemaining();
        } finally {
            input.limit(input.position()).position(start);
        }
        if (count < 0) throw new EOFException("the queue manager closed the connection");
        return count > 0;
    }

    void wake() {
        readable.wakeup();
    }

    /** Writes what the socket will take now, or with {@code block} all of it. */
    void write(ByteBuffer output, boolean block) throws IOException {
        int end = output.limit();
        while (output.position() < end) {
            output.limit(Math.min(end, output.position() + TRANSFER_BYTES));
            socket.write(output);
            boolean full = output.hasRemaining();
            output.limit(end);
            if (full && !block) return;
            if (full) awaitWritable();
        }
    }

    /** Has another selector report, or stop reporting, bytes to read. */
    void watch(Selector selector, Object attachment, boolean on) throws ClosedChannelException {
        try {
            if (watch != null) watch.interestOps(on ? SelectionKey.OP_READ : 0);
            else if (on) watch = socket.register(selector, SelectionKey.OP_READ, attachment);
        } catch (CancelledKeyException e) {
            throw new ClosedChannelException();
        }
    }

    @Override
    public void close() throws IOException {
        readable.close();
        socket.close();
        // The peer sees the end only when the last selector has let go of the socket.
        if (watch != null) watch.selector().wakeup();
    }

    private void awaitWritable() throws IOException {
        boolean interrupted = Thread.interrupted();
        try (Selector writable = Selector.open()) {
            socket.register(writable, SelectionKey.OP_WRITE);
            writable.select(WRITE_RECHECK_MILLIS);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private void makeRoom() {
        int frame = Frame.lengthAt(input, Limits.MAX_FRAME_BYTES);
        int usual = Math.min(TRANSFER_BYTES, moreWaiting ? input.capacity() * 4 : input.capacity());
        int capacity = Math.max(frame, usual);
        if (capacity != input.capacity())
            input = ByteBuffer.allocate(capacity).put(input).flip();
        else if (input.position() > 0) input.compact().flip();
    }
}
