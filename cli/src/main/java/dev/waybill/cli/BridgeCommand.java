package dev.waybill.cli;

import dev.waybill.bridge.Bridge;
import dev.waybill.bridge.BridgeException;
import dev.waybill.bridge.Provider;
import dev.waybill.client.MqException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bridge",
        description = "Move messages between this queue manager and another Jakarta Messaging provider, until stopped.")
final class BridgeCommand extends Subcommand {
    @Option(
            names = "--jndi",
            paramLabel = "FILE",
            required = true,
            description = "JNDI properties that give the other provider's connection factory.")
    Path jndi = Path.of("");

    @Option(
            names = "--jars",
            paramLabel = "PATH",
            required = true,
            split = "${sys:path.separator}",
            splitSynopsisLabel = ":",
            description = "Its jars, or folders of them.")
    List<Path> jars = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "QUEUE[=THEIRS]",
            description = "Move a queue's messages from here to there. Repeatable.")
    List<String> outbound = new ArrayList<>();

    @Option(
            names = "--in",
            paramLabel = "THEIRS[=QUEUE]",
            description = "Move a queue's messages from there to here. Repeatable.")
    List<String> inbound = new ArrayList<>();

    @Option(
            names = "--factory",
            paramLabel = "NAME",
            description = "The factory's JNDI name. Default: ${DEFAULT-VALUE}.")
    String factory = "ConnectionFactory";

    @Option(
            names = "--replies",
            paramLabel = "THEIRS",
            description =
                    "The queue there for replies to requests from here. Default: WAYBILL.NAME.REPLIES, with this bridge's name.")
    @Nullable
    String replies;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Tells it from other bridges. Keep it the same across restarts. Default: ${DEFAULT-VALUE}.")
    String name = "BRIDGE";

    @Option(names = "--no-xa", description = "Move each message at least once, though the factory offers XA.")
    boolean noXa;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException, InterruptedException {
        List<Bridge.Route> routes = new ArrayList<>();
        for (String queue : outbound) routes.add(route(false, queue));
        for (String queue : inbound) routes.add(route(true, queue));
        if (routes.isEmpty()) throw misuse("give a queue with --in or --out");
        var _ = url.parse();
        try {
            Provider provider = new Provider(jndi, jars, factory, !noXa);
            Bridge bridge = new Bridge(
                    name,
                    url.text(),
                    provider,
                    routes,
                    replies != null ? replies : "WAYBILL." + name + ".REPLIES",
                    new Progress());
            warn(
                    provider.hasXa()
                            ? "Each message is moved exactly once, by XA."
                            : "Each message is moved at least once: with no XA, a failure may double some.");
            try (var _ = new OrderlyExit(bridge::stop)) {
                warn(Failure.messages(bridge.run()) + " moved.");
            }
            return 0;
        } catch (IOException e) {
            throw Failure.unreadable(e instanceof FileSystemException file ? file.getFile() : jndi, e);
        } catch (BridgeException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private Bridge.Route route(boolean toHere, String text) {
        String[] names = text.split("=", 2);
        if (Stream.of(names).anyMatch(String::isBlank))
            throw misuse("'" + text + "' is not a queue's name, or two with = between");
        return new Bridge.Route(toHere, names[0], names[names.length - 1]);
    }

    private final class Progress implements Bridge.Observer {
        @Override
        public void connected(Bridge.Route route) {
            warn("Moving " + route + ".");
        }

        @Override
        public void retrying(Bridge.Route route, String why) {
            warn("Cannot move " + route + " yet: " + why.replaceAll("\\p{Cc}", " "));
        }
    }
}
