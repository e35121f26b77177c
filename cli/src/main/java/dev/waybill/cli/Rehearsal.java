package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Uses each command once, in a scratch folder. The launcher runs this after a build to record which classes they load,
 * and the JVM's archive of those halves the time that a command or a restart takes.
 */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException, StartException {
        Path scratch = Files.createDirectories(Path.of(args[0]));
        Path script = Files.writeString(scratch.resolve("queues.mqsc"), "DEFINE QLOCAL(Q) REPLACE");
        run("", "start", "--help");
        // Twice, so that the second start has something to recover.
        for (int start = 0; start < 2; start++) {
            try (Server server =
                    Server.start(new ServerOptions("QM1", scratch.resolve("data"), "127.0.0.1", 0, script))) {
                String url = "--url=waybill://127.0.0.1:" + server.address().getPort();
                run("one\ntwo\nthree\n", "put", "Q", "--property", "k=v", url);
                run("", "get", "Q", "--selector", "k = 'v'", url);
                run("", "get", "Q", url);
                run("DISPLAY QLOCAL(Q)", "mqsc", url);
            }
        }
    }

    private static void run(String input, String... args) throws IOException {
        int exit = Main.run(
                new ByteArrayInputStream(input.getBytes(UTF_8)), OutputStream.nullOutputStream(), System.err, args);
        if (exit != 0) throw new IOException("waybill " + args[0] + " ended with " + exit);
    }
}
