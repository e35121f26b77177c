package dev.waybill.cli;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.client.ClientUrl;
import dev.waybill.group.GroupOptions;
import dev.waybill.http.HttpDoor;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "start", description = "Run a queue manager in the foreground, until SIGTERM or Ctrl-C.")
final class StartCommand extends Subcommand {
    private static final int MAX_PORT = 65_535;

    @Option(names = "--name", paramLabel = "NAME", description = "The queue manager's name. Default: QM1.")
    String name = "QM1";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Its data folder. Default: waybill/NAME in XDG_DATA_HOME, else in ~/.local/share.")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port for clients; 0 picks a free one. Default: 1414.")
    int port = ClientUrl.DEFAULT_PORT;

    @Option(
            names = "--http-port",
            paramLabel = "N",
            description =
                    "The port for the console and metrics. Default: 9414, or a free one if that is taken or --port is 0.")
    @Nullable
    Integer httpPort;

    @Option(
            names = "--http-host",
            paramLabel = "NAME",
            description = "A host name by which that port may be reached without TLS. It may be repeated.")
    List<String> httpHosts = new ArrayList<>();

    @Option(
            names = "--amqp-port",
            paramLabel = "N",
            description = "The port for AMQP 1.0; 0 picks a free one. Default: none.")
    @Nullable
    Integer amqpPort;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on. Default: 127.0.0.1.")
    String bind = "127.0.0.1";

    @Option(
            names = "--mqsc",
            paramLabel = "FILE",
            description =
                    "A script to run before clients are served. A failed command is logged, and the start goes on.")
    @Nullable
    Path mqsc;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A qm.ini, with the settings of the log and of channels.")
    @Nullable
    Path config;

    @Option(
            names = "--no-services",
            description = "Start no service program and no extra listener, whatever MQSC says.")
    boolean noServices;

    @ArgGroup(exclusive = false, heading = "To join a queue sharing group, all of:%n")
    @Nullable
    Group group;

    static final class Group {
        @Option(names = "--group", required = true, paramLabel = "NAME", description = "The group's name.")
        String name = "";

        @Option(
                names = "--members",
                required = true,
                paramLabel = "LIST",
                description = "QM1=host:port,QM2=host:port,QM3=host:port: where each member listens for the others.")
        String members = "";

        @Option(
                names = "--group-key",
                required = true,
                paramLabel = "FILE",
                description = "The secret that the members share: any text of 32 characters or more.")
        Path key = Path.of("");
    }

    @Override
    public Integer call() throws Failure, StartException {
        checkPort("--port", port);
        HttpDoor http = httpDoor();
        if (amqpPort != null) checkPort("--amqp-port", amqpPort);
        AmqpDoor amqp = amqpPort == null ? null : new AmqpDoor(amqpPort);
        ServerOptions options = new ServerOptions(
                        name, data != null ? data : defaultData(name), bind, port, mqsc, groupOptions())
                .withServices(!noServices)
                .withConfig(config)
                .withDoor(http);
        try (Server server = Server.start(amqp == null ? options : options.withDoor(amqp))) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "waybill-quiesce"));
            String host = bind.contains(":") && !bind.startsWith("[") ? "[" + bind + "]" : bind;
            out().line("Queue manager " + name + " is ready at waybill://" + host + ":"
                            + server.address().getPort())
                    .line("Its console is at " + ConsoleLink.of(http.address())
                            + " (waybill console opens it signed in)");
            if (amqp != null)
                out().line("AMQP is at amqp://" + host + ":" + amqp.address().getPort());
            out().flush();
            // The queue manager has logged whatever stopped it.
            return server.awaitStop().isPresent() ? 1 : 0;
        }
    }

    private HttpDoor httpDoor() {
        int number = httpPort != null ? httpPort : port == 0 ? 0 : HttpDoor.DEFAULT_PORT;
        checkPort("--http-port", number);
        List<String> names = new ArrayList<>(httpHosts);
        names.add(bind);
        return new HttpDoor(number, httpPort == null, names, InstantSource.system());
    }

    private @Nullable GroupOptions groupOptions() {
        try {
            return group == null
                    ? null
                    : new GroupOptions(group.name, GroupOptions.parseMembers(group.members), group.key);
        } catch (IllegalArgumentException e) {
            throw misuse("--members: " + e.getMessage());
        }
    }

    private void checkPort(String option, int number) {
        if (number < 0 || number > MAX_PORT)
            throw misuse(option + " must be from 0 to " + MAX_PORT + ", not " + number);
    }

    static Path defaultData(String name) {
        String chosen = System.getenv("XDG_DATA_HOME");
        Path folder = chosen == null || chosen.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".local", "share")
                : Path.of(chosen);
        // As in MQ, so that no name is a path to somewhere else.
        return folder.resolve("waybill").resolve(name.replace('.', '!').replace('/', '&'));
    }
}
