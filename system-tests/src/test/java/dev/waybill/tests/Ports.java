package dev.waybill.tests;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.StringJoiner;

/** Ports for a server that stops and starts again. They lie below those that the kernel hands out, so none is taken meanwhile. */
public final class Ports {
    private static final int FIRST = 12_000;
    private static final int BLOCK = 500;

    /** The block's first port is held, which keeps another JVM's tests out of it. */
    private static final ServerSocket CLAIM = firstFree(FIRST, BLOCK);

    private static int last = CLAIM.getLocalPort();

    private Ports() {}

    public static synchronized int free() throws IOException {
        try (ServerSocket probe = firstFree(last + 1, 1)) {
            last = probe.getLocalPort();
            return last;
        }
    }

    /** For {@code --members}. */
    public static String members(String... names) throws IOException {
        StringJoiner list = new StringJoiner(",");
        for (String name : names) list.add(name + "=127.0.0.1:" + free());
        return list.toString();
    }

    private static ServerSocket firstFree(int from, int step) {
        for (int port = from; ; port += step) {
            try {
                return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
            } catch (IOException _) {
                // Try the next.
            }
        }
    }
}
