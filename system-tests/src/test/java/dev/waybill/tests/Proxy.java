package dev.waybill.tests;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Stands between clients and a port on loopback, and can swallow all traffic as a dead network does. */
final class Proxy implements AutoCloseable {
    volatile boolean dropsRequests;
    volatile boolean dropsAnswers;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    private final List<Socket> clients = new CopyOnWriteArrayList<>();

    Proxy(int targetPort) throws IOException {
        background(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                clients.add(client);
                sockets.addAll(List.of(client, server));
                background(() -> copy(client, server, () -> dropsRequests));
                background(() -> copy(server, client, () -> dropsAnswers));
            }
        });
    }

    /** Hangs up on the clients alone, so that the other end still believes them connected, and passes traffic again. */
    void cut() throws IOException {
        for (Socket client : List.copyOf(clients)) {
            clients.remove(client);
            client.close();
        }
        dropsRequests = false;
        dropsAnswers = false;
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) socket.close();
    }

    private interface Task {
        void run() throws IOException;
    }

    private void copy(Socket from, Socket to, BooleanSupplier drops) throws IOException {
        byte[] buffer = new byte[8192];
        for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
            if (!drops.getAsBoolean()) to.getOutputStream().write(buffer, 0, count);
        }
    }

    private static void background(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException closed) {
                // Closing the sockets is how these threads are stopped.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
