package dev.waybill.server;

import dev.waybill.protocol.InProcessPort;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AbstractChannel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import io.netty.channel.local.LocalAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** An in-process connection as a Netty channel, so that a {@link ServerChannel} serves it just as it does a socket. */
final class InProcessChannel extends AbstractChannel {
    private static final ChannelMetadata METADATA = new ChannelMetadata(false);
    private static final SocketAddress ADDRESS = new LocalAddress("this JVM");

    private final InProcessPort.Connection connection;
    private final ChannelConfig config = new DefaultChannelConfig(this);
    private final AtomicBoolean readDue = new AtomicBoolean();
    private volatile boolean open = true;

    InProcessChannel(InProcessPort.Connection connection) {
        super(null);
        this.connection = connection;
    }

    @Override
    public ChannelConfig config() {
        return config;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isActive() {
        return open;
    }

    @Override
    public ChannelMetadata metadata() {
        return METADATA;
    }

    @Override
    protected AbstractUnsafe newUnsafe() {
        return new AbstractUnsafe() {
            @Override
            public void connect(SocketAddress remote, SocketAddress local, ChannelPromise promise) {
                var _ = promise.tryFailure(new AlreadyConnectedException());
            }
        };
    }

    @Override
    protected boolean isCompatible(EventLoop loop) {
        return true;
    }

    @Override
    protected SocketAddress localAddress0() {
        return ADDRESS;
    }

    @Override
    protected SocketAddress remoteAddress0() {
        return ADDRESS;
    }

    @Override
    protected void doRegister(ChannelPromise promise) {
        connection.requests().onBytes(this::readSoon);
        connection.answers().onRoom(() -> onLoop(this::flush));
        var _ = promise.trySuccess();
    }

    @Override
    protected void doBind(SocketAddress address) {
        throw new AlreadyConnectedException();
    }

    @Override
    protected void doDisconnect() {
        doClose();
    }

    @Override
    protected void doClose() {
        open = false;
        connection.close();
    }

    @Override
    protected void doBeginRead() {
        if (connection.requests().available() != 0) readSoon();
    }

    @Override
    protected void doWrite(ChannelOutboundBuffer waiting) throws ClosedChannelException {
        while (waiting.current() instanceof ByteBuf next) {
            ByteBuffer view = next.nioBuffer();
            connection.answers().write(view);
            next.skipBytes(next.readableBytes() - view.remaining());
            if (next.isReadable()) return;
            waiting.remove();
        }
    }

    private void readSoon() {
        if (readDue.compareAndSet(false, true)) onLoop(this::readNow);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail.
    private void readNow() {
        readDue.set(false);
        int count = connection.requests().available();
        if (count < 0) close();
        if (count <= 0 || !open || !config.isAutoRead()) return;
        ByteBuf chunk = alloc().heapBuffer(count);
        chunk.writerIndex(connection.requests().read(chunk.nioBuffer(0, count)));
        pipeline().fireChannelRead(chunk).fireChannelReadComplete();
    }

    private void onLoop(Runnable task) {
        try {
            if (open) eventLoop().execute(task);
        } catch (RejectedExecutionException stopped) {
            // The queue manager closed every connection as it stopped.
        }
    }
}
