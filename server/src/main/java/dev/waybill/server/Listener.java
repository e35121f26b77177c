package dev.waybill.server;

import dev.waybill.admin.QmIni;
import dev.waybill.protocol.InProcessPort;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ports and the in-process connections, on an event loop that the calling thread drives. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing finishes within the loop's next turns.
final class Listener implements AutoCloseable {
    private static final int BACKLOG = 4096;
    private static final int READ_BYTES = 256 << 10;
    private static final int READS_A_TURN = 4;

    final ManualIoEventLoop io;

    private final boolean epoll;
    private final @Nullable InProcessPort inProcess;
    private final Set<Channel> pipes = new HashSet<>();
    private final Set<Channel> ports = new HashSet<>();
    private volatile @Nullable InetSocketAddress address;
    private ServerChannel.@Nullable Shared shared;

    private final QmIni ini;
    final Sockets sockets = new Sockets(Runtime.getRuntime().maxMemory());
    private final Map<String, InetSocketAddress> doors = new LinkedHashMap<>();

    Listener(ServerOptions options, QmIni ini) {
        this.ini = ini;
        boolean networked =
                options.listens() || options.services() || !options.doors().isEmpty();
        // In an application that has not allowed native code, loading some would print a warning.
        epoll = networked && Listener.class.getModule().isNativeAccessEnabled() && Epoll.isAvailable();
        inProcess = options.inProcess();
        io = new ManualIoEventLoop(
                Thread.currentThread(),
                epoll
                        ? EpollIoHandler.newFactory()
                        : networked ? NioIoHandler.newFactory() : LocalIoHandler.newFactory());
    }

    /** Clients can connect from now on, and wait in the backlog until {@link #accept}. */
    InetSocketAddress bind(String host, int number) throws StartException {
        Channel port = bind(host, number, false, "--port", this::serve);
        acceptOn(port);
        InetSocketAddress local = (InetSocketAddress) port.localAddress();
        address = local;
        return local;
    }

    /** Likewise, unless the door is always open. */
    void bind(String host, FrontDoor door, Entrance entrance) throws StartException {
        FrontDoor.Port wanted = door.port();
        String option = "--" + wanted.protocol().toLowerCase(Locale.ROOT) + "-port";
        Channel port = bind(host, wanted.number(), wanted.orAnyFree(), option, door::serve);
        InetSocketAddress local = (InetSocketAddress) port.localAddress();
        doors.put(wanted.protocol(), local);
        door.bound(local, entrance);
        if (door.isAlwaysOpen()) port.config().setAutoRead(true);
        else acceptOn(port);
    }

    /** Where each front door listens, by its protocol. */
    Map<String, InetSocketAddress> doors() {
        return doors;
    }

    /** Of the port that {@link #bind} opened, if it did. */
    @Nullable
    InetSocketAddress address() {
        return address;
    }

    /** Binds a port, which serves nobody before {@link #acceptOn}. A backlog of 0 is the default. */
    ChannelFuture open(InetSocketAddress at, int backlog) {
        return open(at, backlog, this::serve);
    }

    ChannelFuture connect(InetSocketAddress to, int timeoutMillis, ChannelHandler handler) {
        return new Bootstrap()
                .group(io)
                .channelFactory(() -> epoll ? new EpollSocketChannel() : new NioSocketChannel())
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis)
                .handler(handler)
                .connect(to);
    }

    void acceptOn(Channel port) {
        ports.add(port);
        port.closeFuture().addListener(closed -> ports.remove(port));
        port.config().setAutoRead(shared != null);
    }

    void accept(ServerChannel.Shared shared) {
        this.shared = shared;
        sockets.auditWith(shared.agents()::audit);
        ports.forEach(port -> port.config().setAutoRead(true));
        if (inProcess != null) inProcess.acceptWith(this::admit);
    }

    /** A recovery can take long, and a door that is always open must answer meanwhile. */
    void serveUntil(CompletableFuture<?> done) {
        done.whenComplete((result, failure) -> wakeUp());
        while (!done.isDone()) io.run(TimeUnit.SECONDS.toNanos(1));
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
        List.copyOf(ports).forEach(Channel::close);
        if (inProcess != null) inProcess.acceptWith(null);
    }

    /** Closes every socket. */
    @Override
    public void close() {
        stopAccepting();
        // Takes in the last to be admitted, so that they are closed too.
        io.runNow();
        List.copyOf(pipes).forEach(Channel::close);
        io.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        while (!io.isTerminated()) io.runNow();
    }

    private Channel bind(String host, int number, boolean orAnyFree, String option, Consumer<Channel> protocol)
            throws StartException {
        try {
            InetSocketAddress at = new InetSocketAddress(InetAddress.getAllByName(host)[0], number);
            ChannelFuture bound = open(at, ini.number("ListenerBacklog", 0), protocol);
            while (!bound.isDone()) io.runNow();
            if (!bound.isSuccess()) throw new IOException(bound.cause().getMessage(), bound.cause());
            return bound.channel();
        } catch (IOException | IllegalArgumentException e) {
            if (!String.valueOf(e.getMessage()).contains("in use"))
                throw new StartException(
                        "cannot listen on port " + number + " of " + host, e, "check --bind and " + option);
            if (orAnyFree) return bind(host, 0, false, option, protocol);
            throw new StartException("port " + number + " on " + host
                    + " is in use; stop what has it, or choose another with " + option);
        }
    }

    private ChannelFuture open(InetSocketAddress at, int backlog, Consumer<Channel> protocol) {
        return bootstrap(protocol)
                .option(ChannelOption.SO_BACKLOG, backlog == 0 ? BACKLOG : backlog)
                .bind(at);
    }

    /** On the client's thread. */
    private void admit(InProcessPort.Connection connection) {
        io.execute(() -> {
            Channel pipe = new InProcessChannel(connection);
            pipes.add(pipe);
            pipe.closeFuture().addListener(closed -> pipes.remove(pipe));
            serve(pipe);
            io.register(pipe);
        });
    }

    private void serve(Channel channel) {
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(2 << 20, 4 << 20));
        channel.pipeline().addLast(new ServerChannel(channel, Objects.requireNonNull(shared)));
    }

    private ServerBootstrap bootstrap(Consumer<Channel> protocol) {
        int sendBytes = ini.number("SvrSndBuffSize", 0);
        int receiveBytes = ini.number("SvrRcvBuffSize", 0);
        // Null leaves a buffer to the kernel.
        return new ServerBootstrap()
                .childOption(ChannelOption.SO_SNDBUF, sendBytes == 0 ? null : sendBytes)
                .childOption(ChannelOption.SO_RCVBUF, receiveBytes == 0 ? null : receiveBytes)
                .group(io)
                .channelFactory(() -> epoll ? new EpollServerSocketChannel() : new NioServerSocketChannel())
                .option(ChannelOption.AUTO_READ, false)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        socket.config()
                                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(4096, 4096, READ_BYTES)
                                        .maxMessagesPerRead(READS_A_TURN));
                        socket.pipeline().addLast(new TlsDetector(shared == null ? null : shared.keys()));
                        protocol.accept(socket);
                        sockets.accepted(socket);
                    }
                });
    }
}
