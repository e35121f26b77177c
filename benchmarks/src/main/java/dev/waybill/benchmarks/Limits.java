package dev.waybill.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** What the machine can do with no broker in the way. */
final class Limits {
    static final String LABEL = "limits";

    private static final int BLOCK = 4096;
    private static final int FILE_BYTES = 64 << 20;
    private static final int PING_BYTES = 64;

    private Limits() {}

    static List<Figure> measure(Path folder, Timing timing) throws Exception {
        Disk disk = new Disk(folder);
        return List.of(
                syncedWrites(BLOCK, folder, timing, disk),
                syncedWrites(1 << 20, folder, timing, disk),
                pingPong(1, timing, disk),
                pingPong(32, timing, disk));
    }

    private static Figure syncedWrites(int bytes, Path folder, Timing timing, Disk disk) throws Exception {
        // Written in full beforehand, so that a sync has no metadata to log.
        Path file = Files.write(folder.resolve("blocks"), new byte[FILE_BYTES]);
        ByteBuffer block = ByteBuffer.allocateDirect(bytes + BLOCK).alignedSlice(BLOCK);
        String row = (bytes >> 10) + " KiB direct synchronous write";
        // By name, since the compiler warns of that class.
        var direct = (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption")
                .getField("DIRECT")
                .get(null);
        Crew crew = new Crew();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.DSYNC, direct)) {
            channel.force(true);
            crew.drive(() -> {
                if (channel.position() == FILE_BYTES) channel.position(0);
                channel.write(block.clear().limit(bytes));
                crew.count(1);
            });
            return crew.measure(row, LABEL, timing, disk);
        } catch (IOException | UnsupportedOperationException e) {
            // Some file systems have no direct I/O, and the brokers can still be measured on them.
            return Figure.failed(row, LABEL, e.toString());
        }
    }

    private static Figure pingPong(int clients, Timing timing, Disk disk) throws Exception {
        Crew crew = new Crew();
        List<SocketChannel> sockets = new ArrayList<>();
        try (ServerSocketChannel listener = ServerSocketChannel.open();
                Selector selector = Selector.open()) {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            for (int i = 0; i < clients; i++) {
                SocketChannel client = SocketChannel.open(listener.getLocalAddress());
                SocketChannel server = listener.accept();
                sockets.addAll(List.of(client, server));
                server.setOption(StandardSocketOptions.TCP_NODELAY, true)
                        .configureBlocking(false)
                        .register(selector, SelectionKey.OP_READ);
                crew.drive(ping(client.setOption(StandardSocketOptions.TCP_NODELAY, true), crew));
            }
            crew.serve(echo(selector));
            return crew.measure(
                    "TCP ping-pong, " + clients + (clients == 1 ? " client" : " clients"), LABEL, timing, disk);
        } finally {
            crew.dismiss();
            for (SocketChannel socket : sockets) socket.close();
        }
    }

    private static Crew.Step ping(SocketChannel socket, Crew crew) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(PING_BYTES);
        return () -> {
            socket.write(buffer.clear());
            buffer.clear();
            while (buffer.hasRemaining()) {
                if (socket.read(buffer) < 0) throw new IOException("the echo ended");
            }
            crew.count(1);
        };
    }

    private static Crew.Step echo(Selector selector) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(PING_BYTES);
        return () -> {
            selector.select();
            for (SelectionKey key : selector.selectedKeys()) {
                SocketChannel socket = (SocketChannel) key.channel();
                socket.read(buffer.clear());
                socket.write(buffer.flip());
            }
            selector.selectedKeys().clear();
        };
    }
}
