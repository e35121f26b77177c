package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.http.HttpDoor;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Uses the common commands once in a scratch folder, and a group too if the first argument is "group". A launcher runs
 * this to record which classes they load, and the JVM's cache of those halves the time that a command or a restart takes.
 */
public final class Rehearsal {
    private static final int GROUP_SECONDS = 30;

    private Rehearsal() {}

    public static void main(String[] args) throws IOException, StartException, InterruptedException {
        Path scratch = Files.createDirectories(Path.of(args[1]));
        Path script = Files.writeString(scratch.resolve("queues.mqsc"), "DEFINE QLOCAL(Q) REPLACE");
        run("", "--help");
        run("", "start", "--help");
        // Twice, so that the second start has something to recover.
        for (int start = 0; start < 2; start++) {
            try (Server server = Server.start(new ServerOptions("QM1", scratch.resolve("data"), "127.0.0.1", 0, script)
                    .withDoor(new HttpDoor()))) {
                String url = "--url=waybill://127.0.0.1:" + server.address().getPort();
                run("one\ntwo\nthree\n", "put", "Q", "--property", "k=v", url);
                run("", "get", "Q", "--selector", "k = 'v'", url);
                run("", "get", "Q", url);
                run("DISPLAY QLOCAL(Q)", "mqsc", url);
                run("", "console", "--print", url);
            }
        }
        // The cache is written at an exit, so a group that hangs or fails must end in one too.
        CompletableFuture.delayedExecutor(GROUP_SECONDS, TimeUnit.SECONDS).execute(() -> System.exit(1));
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> System.exit(1));
        if (args[0].equals("group")) changeLeaders(scratch);
        System.exit(0);
    }

    /** A member that takes the lead for the first time would otherwise load hundreds of classes while every client waits. */
    private static void changeLeaders(Path scratch) throws IOException, StartException, InterruptedException {
        List<Integer> ports = new ArrayList<>(Collections.nCopies(LocalGroup.SIZE, 0));
        while (ports.size() < 2 * LocalGroup.SIZE) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                ports.add(free.getLocalPort());
            }
        }
        List<Server> members = LocalGroup.start(
                scratch,
                Files.writeString(scratch.resolve("key"), UUID.randomUUID().toString()),
                ports,
                List.of());
        String url = "--url=" + LocalGroup.urlOf(members);
        run("DEFINE QLOCAL(S) QSGDISP(SHARED)", "mqsc", url);
        for (Server member : members) {
            String own = "--url=" + LocalGroup.urlOf(List.of(member));
            run("one\n", "put", "S", own);
            run("", "get", "S", own);
        }
        try (QueueManager admin = QueueManager.connect(LocalGroup.urlOf(members))) {
            String leader =
                    Json.strings(admin.command("DISPLAY CFSTATUS").json()).get("LEADER");
            for (Server member : members) {
                try (QueueManager asked = QueueManager.connect(LocalGroup.urlOf(List.of(member)))) {
                    if (!asked.name().equals(leader)) continue;
                }
                member.close();
            }
        } catch (MqException e) {
            throw new IOException(e);
        }
        run("two\n", "put", "S", url);
    }

    private static void run(String input, String... args) throws IOException {
        int exit = Main.run(
                new ByteArrayInputStream(input.getBytes(UTF_8)), OutputStream.nullOutputStream(), System.err, args);
        if (exit != 0) throw new IOException("waybill " + args[0] + " ended with " + exit);
    }
}
