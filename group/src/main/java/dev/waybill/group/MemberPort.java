package dev.waybill.group;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where the other members reach this one. Each of their lines has a thread, and one request at a time. */
final class MemberPort implements AutoCloseable {
    static final int VERSION = 1;

    interface Service {
        /** Throws or fails to refuse. Whichever thread completes the answer sends it. */
        CompletableFuture<byte[]> answer(Request kind, String structure, Decoder request) throws IOException;

        /** Returns when the line is finished with. */
        void forward(String structure, Line line) throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(MemberPort.class);
    private static final int IDLE_MILLIS = 60_000;
    private static final int RETRY_MILLIS = 50;

    private final ServerSocket listener;
    private final SSLContext key;
    private final String name;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();

    /** Strangers cannot have a thread each. */
    private final Semaphore handshakes = new Semaphore(64);

    MemberPort(String name, InetSocketAddress address, SSLContext key) throws IOException {
        this.name = name;
        this.key = key;
        listener = new ServerSocket();
        try {
            listener.setReuseAddress(true);
            listener.bind(new InetSocketAddress(address.getHostString(), address.getPort()));
        } catch (IOException e) {
            listener.close();
            throw new GroupException("cannot listen for the group at " + GroupOptions.show(address) + " ("
                    + e.getMessage() + "); check --members");
        }
    }

    void open(Executor threads, Service service) {
        threads.execute(() -> {
            while (!listener.isClosed()) {
                try {
                    Socket socket = listener.accept();
                    sockets.add(socket);
                    if (!listener.isClosed() && handshakes.tryAcquire()) threads.execute(() -> serve(socket, service));
                    else drop(socket);
                } catch (IOException e) {
                    LOG.debug("Could not accept a member's connection", e);
                    // With no file descriptor to spare, it would fail again at once.
                    if (listener.isClosed() || !Threads.pause(RETRY_MILLIS)) return;
                }
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) drop(socket);
    }

    private void serve(Socket socket, Service service) {
        try (socket;
                Line line = greet(socket)) {
            while (true) {
                Decoder request = line.receive(IDLE_MILLIS);
                Request kind = Request.valueOf(request.getString());
                String structure = request.getString();
                if (kind == Request.FORWARD) {
                    service.forward(structure, line);
                    return;
                }
                CompletableFuture<byte[]> answer;
                try {
                    answer = service.answer(kind, structure, request);
                } catch (IOException | RuntimeException e) {
                    answer = CompletableFuture.failedFuture(e);
                }
                var _ = answer.whenComplete((bytes, failure) -> reply(line, bytes, failure));
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("A line from {} ended", socket.getRemoteSocketAddress(), e);
        } finally {
            sockets.remove(socket);
        }
    }

    private static void reply(Line line, byte @Nullable [] answer, @Nullable Throwable failure) {
        Encoder out = new Encoder(256).putBoolean(answer != null);
        try {
            line.send(answer == null ? out.putString(String.valueOf(failure)) : out.putRaw(answer, 0, answer.length));
        } catch (IOException e) {
            line.close();
        }
    }

    private Line greet(Socket socket) throws IOException {
        try {
            Line line = new Line(socket, key, false);
            line.send(new Encoder(64).putInt(VERSION).putString(name));
            return line;
        } finally {
            handshakes.release();
        }
    }

    private void drop(Socket socket) throws IOException {
        sockets.remove(socket);
        socket.close();
    }
}
