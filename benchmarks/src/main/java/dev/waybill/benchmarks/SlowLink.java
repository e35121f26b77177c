package dev.waybill.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Carries one connection to a port on loopback, and delays what passes each way. */
final class SlowLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int delayMillis;

    SlowLink(int targetPort, int delayMillis) throws IOException {
        this.delayMillis = delayMillis;
        var _ = threads.submit(() -> {
            try (Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
                var _ = threads.submit(() -> copy(server, client));
                return copy(client, server);
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        listener.close();
    }

    private long copy(Socket from, Socket to) throws IOException, InterruptedException {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[64 << 10];
        long total = 0;
        for (int count; (count = from.getInputStream().read(buffer)) >= 0; total += count) {
            Thread.sleep(delayMillis);
            to.getOutputStream().write(buffer, 0, count);
        }
        return total;
    }
}
