package dev.waybill.tests.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.http.HttpDoor;
import dev.waybill.protocol.LocalToken;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.tests.QueueManagerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;

/** A queue manager with all three ports, in a process whose heap and open files are few enough to run out of. */
public final class SmallQueueManager implements AutoCloseable {
    final InetSocketAddress address;
    final InetSocketAddress amqp;
    final InetSocketAddress http;
    final String token;
    private final Process process;

    SmallQueueManager(Path data, String heap, int openFiles) throws IOException {
        List<String> command = QueueManagerProcess.java(heap, SmallQueueManager.class);
        command.addAll(0, List.of("sh", "-c", "ulimit -n " + openFiles + " && exec \"$@\"", "sh"));
        command.add(data.toString());
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Scanner ports = new Scanner(process.getInputStream(), UTF_8);
        address = new InetSocketAddress(InetAddress.getLoopbackAddress(), ports.nextInt());
        amqp = new InetSocketAddress(InetAddress.getLoopbackAddress(), ports.nextInt());
        http = new InetSocketAddress(InetAddress.getLoopbackAddress(), ports.nextInt());
        token = LocalToken.read(address).orElseThrow();
    }

    public static void main(String[] args) throws Exception {
        AmqpDoor amqp = new AmqpDoor(0);
        HttpDoor http = new HttpDoor();
        try (Server server = Server.start(new ServerOptions("QM1", Path.of(args[0]), "127.0.0.1", 0, null)
                .withDoor(amqp)
                .withDoor(http))) {
            for (InetSocketAddress port : List.of(server.address(), amqp.address(), http.address()))
                System.out.println(port.getPort());
            // Input ends when the test's JVM does, however that ends.
            System.in.readAllBytes();
        }
    }

    /** It does not reconnect, so that a lost connection shows. */
    QueueManager connect(String application) throws MqException {
        return QueueManager.connect(
                "waybill://127.0.0.1:" + address.getPort() + "?reconnectMillis=0&application=" + application);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
