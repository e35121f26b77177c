package dev.waybill.cli;

import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.http.HttpDoor;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Run a throw-away queue manager with sound and wasteful applications, until Ctrl-C.")
final class DemoCommand extends Subcommand {
    private static final String HOST = "127.0.0.1";

    @Option(names = "--free-ports", description = "Leave ports 1414 and 9414 alone, even if they are free.")
    boolean freePorts;

    private final CountDownLatch stop = new CountDownLatch(1);

    @Override
    public Integer call() throws Failure, StartException, MqException, InterruptedException, IOException {
        try (var _ = new OrderlyExit(stop::countDown)) {
            Path data = Files.createTempDirectory("waybill-demo");
            HttpDoor http =
                    new HttpDoor(freePorts ? 0 : HttpDoor.DEFAULT_PORT, true, List.of(HOST), InstantSource.system());
            try (Server server = Server.start(new ServerOptions("DEMO", data, HOST, port(), null).withDoor(http))) {
                show("waybill://" + HOST + ":" + server.address().getPort());
            } finally {
                try (Stream<Path> files = Files.walk(data)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
                }
            }
        }
        return 0;
    }

    private void show(String url) throws Failure, MqException, InterruptedException {
        SampleApplications applications = new SampleApplications(url, stop, this::warn);
        try (QueueManager queueManager = QueueManager.connect(url + "?application=demo-setup")) {
            applications.start();
            out().line("Queue manager DEMO is ready at " + url)
                    .line("Sample applications are at work, and the advice on them follows in a few seconds.\n")
                    .flush();
            if (stop.await(SampleApplications.BRISK_MILLIS, TimeUnit.MILLISECONDS)) return;
            out().line(AdviseCommand.asText(Displays.run(queueManager, "DISPLAY ADVICE(*)")))
                    .line("\nThe sound applications are web-shop, mobile-gateway, order-service and order-monitor.")
                    .line("The console, signed in (the link works once, within two minutes):")
                    .line("  " + ConsoleLink.signedIn(queueManager, ClientUrl.parse(url), null))
                    .line("In another terminal, try:")
                    .line("  export WAYBILL_URL=" + url)
                    .line("  waybill report order-service\n  waybill splat web-shop > web-shop.svg\n  waybill console")
                    .line("Ctrl-C ends the demo, and removes its data.")
                    .flush();
            stop.await();
        } finally {
            stop.countDown();
            applications.join();
        }
    }

    private int port() {
        if (freePorts) return 0;
        try (ServerSocket free = new ServerSocket(ClientUrl.DEFAULT_PORT, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        } catch (IOException taken) {
            return 0;
        }
    }
}
