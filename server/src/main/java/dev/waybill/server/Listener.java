package dev.waybill.server;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The native protocol's port, on an event loop that the calling thread drives. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing finishes within the loop's next turns.
final class Listener implements AutoCloseable {
    private static final int BACKLOG = 4096;
    private static final int READ_BYTES = 256 << 10;
    private static final int READS_A_TURN = 4;

    final ManualIoEventLoop io;

    private final boolean epoll = Epoll.isAvailable();
    private @Nullable Channel port;
    private ServerChannel.@Nullable Shared shared;

    Listener() {
        io = new ManualIoEventLoop(
                Thread.currentThread(), epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** Clients can connect from now on, and wait in the backlog until {@link #accept}. */
    InetSocketAddress bind(String host, int number) throws StartException {
        try {
            ChannelFuture bound = bootstrap().bind(InetAddress.getAllByName(host)[0], number);
            while (!bound.isDone()) io.runNow();
            if (!bound.isSuccess()) throw new IOException(bound.cause().getMessage(), bound.cause());
            port = bound.channel();
            return (InetSocketAddress) port.localAddress();
        } catch (IOException | IllegalArgumentException e) {
            if (String.valueOf(e.getMessage()).contains("in use")) {
                throw new StartException("port " + number + " on " + host
                        + " is in use; stop what has it, or choose another with --port");
            }
            throw new StartException("cannot listen on port " + number + " of " + host, e, "check --bind and --port");
        }
    }

    void accept(ServerChannel.Shared shared) {
        this.shared = shared;
        Objects.requireNonNull(port).config().setAutoRead(true);
    }

    /** Ends the loop's wait for I/O. Any thread may call this, at any time. */
    void wakeUp() {
        try {
            if (!io.inEventLoop()) io.execute(() -> {});
        } catch (RejectedExecutionException closed) {
            // There is no wait left to end.
        }
    }

    void stopAccepting() {
        if (port != null) port.close();
    }

    /** Closes every socket. */
    @Override
    public void close() {
        io.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        while (!io.isTerminated()) io.runNow();
    }

    private ServerBootstrap bootstrap() {
        return new ServerBootstrap()
                .group(io)
                .channelFactory(() -> epoll ? new EpollServerSocketChannel() : new NioServerSocketChannel())
                .option(ChannelOption.AUTO_READ, false)
                .option(ChannelOption.SO_REUSEADDR, true)
                .option(ChannelOption.SO_BACKLOG, BACKLOG)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(2 << 20, 4 << 20))
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        socket.config()
                                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(4096, 4096, READ_BYTES)
                                        .maxMessagesPerRead(READS_A_TURN));
                        socket.pipeline().addLast(new ServerChannel(socket, Objects.requireNonNull(shared)));
                    }
                });
    }
}
