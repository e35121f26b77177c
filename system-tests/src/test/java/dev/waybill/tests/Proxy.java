package dev.waybill.tests;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Stands between clients and a port on loopback, and can delay traffic or swallow it as a dead network does. */
public final class Proxy implements AutoCloseable {
    volatile boolean dropsRequests;
    volatile boolean dropsAnswers;
    volatile int delayMillis;

    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> clients = new CopyOnWriteArrayList<>();
    private final List<Socket> servers = new CopyOnWriteArrayList<>();

    public Proxy(int targetPort) throws IOException {
        background(() -> {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                background(() -> connect(client, targetPort));
            }
        });
    }

    /** Hangs up on the clients alone, so that the other end still believes them connected, and passes traffic again. */
    public void cut() throws IOException {
        for (Socket client : List.copyOf(clients)) {
            clients.remove(client);
            client.close();
        }
        dropsRequests = false;
        dropsAnswers = false;
    }

    /** Resets every connection at both ends, as a firewall that has forgotten them does. */
    public void reset() throws IOException {
        for (List<Socket> side : List.of(clients, servers)) {
            List<Socket> sockets = List.copyOf(side);
            side.removeAll(sockets);
            for (Socket socket : sockets) {
                try (socket) {
                    socket.setSoLinger(true, 0);
                } catch (SocketException closed) {
                    // It had ended already.
                }
            }
        }
    }

    /** How many sockets clients have opened since the last cut. */
    public int sockets() {
        return clients.size();
    }

    /** Stops passing requests on, as a full network would, once this many more bytes have passed. */
    public void stallAfter(long bytes) {
        allowance.set(bytes);
    }

    public boolean isStalled() {
        return allowance.get() <= 0;
    }

    public void resume() {
        allowance.set(Long.MAX_VALUE);
    }

    public int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket client : clients) client.close();
        for (Socket server : servers) server.close();
    }

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private void connect(Socket client, int targetPort) throws IOException, InterruptedException {
        Socket server;
        try {
            server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
        } catch (IOException e) {
            clients.remove(client);
            client.close();
            return;
        }
        servers.add(server);
        background(() -> copy(server, client, () -> dropsAnswers));
        copy(client, server, () -> dropsRequests);
    }

    private void copy(Socket from, Socket to, BooleanSupplier drops) throws IOException, InterruptedException {
        byte[] buffer = new byte[64 << 10];
        try {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                if (from.getLocalPort() == port()) {
                    allowance.addAndGet(-count);
                    while (isStalled() && !from.isClosed()) Thread.sleep(1);
                }
                if (delayMillis > 0) Thread.sleep(delayMillis);
                if (!drops.getAsBoolean()) to.getOutputStream().write(buffer, 0, count);
            }
        } finally {
            if (!from.isClosed() && !drops.getAsBoolean()) to.close();
        }
    }

    private static void background(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException closed) {
                // Closing the sockets is how these threads are stopped.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
