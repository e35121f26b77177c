package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "console", description = "Open the web console in a browser, signed in.")
final class ConsoleCommand extends Subcommand {
    @Option(names = "--print", description = "Print the link, which works once within two minutes, and open nothing.")
    boolean print;

    @Option(
            names = "--http-port",
            paramLabel = "N",
            description = "The HTTP port. Default: the one that the queue manager says it has.")
    @Nullable
    Integer httpPort;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException, InterruptedException {
        if (httpPort != null && (httpPort < 1 || httpPort > 65_535))
            throw misuse("--http-port must be from 1 to 65535");
        String link;
        try (QueueManager queueManager = url.connect()) {
            link = ConsoleLink.signedIn(queueManager, url.parse(), httpPort);
        }
        if (!print && opened(link)) {
            warn("Opened " + link.substring(0, link.indexOf('#')) + " in your browser.");
            return 0;
        }
        if (!print) warn("Open this link in a browser. It works once, within two minutes.");
        out().line(link).flush();
        return 0;
    }

    private static boolean opened(String link) throws InterruptedException {
        boolean mac = System.getProperty("os.name", "").startsWith("Mac");
        if (!mac && Stream.of("DISPLAY", "WAYLAND_DISPLAY", "BROWSER").allMatch(name -> System.getenv(name) == null))
            return false;
        try {
            Process opener = new ProcessBuilder(mac ? "open" : "xdg-open", link)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            // One that starts the browser may stay until that ends.
            return !opener.waitFor(2, TimeUnit.SECONDS) || opener.exitValue() == 0;
        } catch (IOException noOpener) {
            return false;
        }
    }
}
