package dev.waybill.cli;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.client.ClientUrl;
import dev.waybill.server.Server;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "try-group", description = "Run a queue sharing group of three in one process, to try it out.")
final class TryGroupCommand extends Subcommand {

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds a folder for each member. Default: as for start, named " + LocalGroup.NAME + ".")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The first of six ports: three for clients, then three for the members. Default: 1414.")
    int port = ClientUrl.DEFAULT_PORT;

    @Option(
            names = "--amqp-port",
            paramLabel = "N",
            description = "The first of three ports for AMQP 1.0. Default: none.")
    @Nullable
    Integer amqpPort;

    @Override
    public Integer call() throws Failure, StartException, InterruptedException {
        if (port < 1 || port > 65_536 - 2 * LocalGroup.SIZE)
            throw misuse("--port must be from 1 to " + (65_536 - 2 * LocalGroup.SIZE));
        if (amqpPort != null && (amqpPort < 1 || amqpPort > 65_536 - LocalGroup.SIZE))
            throw misuse("--amqp-port must be from 1 to " + (65_536 - LocalGroup.SIZE));
        Path folder = data != null ? data : StartCommand.defaultData(LocalGroup.NAME);
        List<Server> servers = LocalGroup.start(
                folder,
                newKey(folder),
                IntStream.range(port, port + 2 * LocalGroup.SIZE).boxed().toList(),
                amqpPort == null
                        ? List.of()
                        : IntStream.range(amqpPort, amqpPort + LocalGroup.SIZE)
                                .mapToObj(AmqpDoor::new)
                                .toList());
        for (Server server : servers)
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "waybill-quiesce"));
        out().line("Group " + LocalGroup.NAME + " is ready at " + LocalGroup.urlOf(servers))
                .flush();
        return servers.stream().anyMatch(server -> server.awaitStop().isPresent()) ? 1 : 0;
    }

    /** A temporary file is readable by its owner alone, and the members need agree on a key only while they run. */
    private static Path newKey(Path folder) throws Failure {
        try {
            Path key = Files.createTempFile(Files.createDirectories(folder), "group", ".key");
            key.toFile().deleteOnExit();
            return Files.writeString(key, UUID.randomUUID().toString());
        } catch (IOException e) {
            throw new Failure("cannot write in " + folder + "; give --data a folder that you can write in");
        }
    }
}
