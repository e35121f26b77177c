package dev.waybill.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A queue manager in a JVM of its own, which a test can kill. */
public final class QueueManagerProcess implements AutoCloseable {
    private static final String READY = "port ";

    private final Process process;
    private final int port;

    public QueueManagerProcess(Path data, String heap) throws IOException {
        this(data, heap, 0);
    }

    public QueueManagerProcess(Path data, String heap, int wantedPort) throws IOException {
        this("QM1", data, heap, wantedPort);
    }

    public QueueManagerProcess(String name, Path data, String heap, int wantedPort) throws IOException {
        this(List.of(), name, data, heap, wantedPort);
    }

    /** @param wrapper a command that becomes the one that follows it */
    QueueManagerProcess(List<String> wrapper, String name, Path data, String heap, int wantedPort) throws IOException {
        List<String> command = java(heap, QueueManagerProcess.class);
        command.addAll(0, wrapper);
        command.addAll(List.of(data.toString(), Integer.toString(wantedPort), name));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String line = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8)).readLine();
        if (line == null || !line.startsWith(READY)) {
            process.destroyForcibly();
            throw new IOException("the queue manager did not start: " + line);
        }
        port = Integer.parseInt(line.substring(READY.length()));
    }

    /** The start of a command that runs a class of this JVM's. */
    public static List<String> java(String heap, Class<?> main) {
        return new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                // Most live for seconds, and the optimising compiler would take half of that.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    }

    public static void main(String[] args) throws Exception {
        Server server =
                Server.start(new ServerOptions(args[2], Path.of(args[0]), "127.0.0.1", Integer.parseInt(args[1]), null)
                        .withServices(true));
        System.out.println(READY + server.address().getPort());
        // Input ends when the test's JVM does, however that ends.
        System.in.readAllBytes();
        server.close();
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    public String url() {
        return "waybill://127.0.0.1:" + port;
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
