package dev.waybill.cli;

import dev.waybill.client.ClientUrl;
import dev.waybill.group.GroupOptions;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "try-group", description = "Run a queue sharing group of three in one process, to try it out.")
final class TryGroupCommand extends Subcommand {
    private static final String GROUP = "QSG1";
    private static final String HOST = "127.0.0.1";
    private static final int SIZE = 3;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds a folder for each member. Default: as for start, named " + GROUP + ".")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The first of six ports: three for clients, then three for the members. Default: 1414.")
    int port = ClientUrl.DEFAULT_PORT;

    @Override
    public Integer call() throws Failure, StartException, InterruptedException {
        if (port < 1 || port > 65_536 - 2 * SIZE) throw misuse("--port must be from 1 to " + (65_536 - 2 * SIZE));
        Path folder = data != null ? data : StartCommand.defaultData(GROUP);
        Path key = newKey(folder);
        String members = IntStream.range(0, SIZE)
                .mapToObj(i -> name(i) + "=" + HOST + ":" + (port + SIZE + i))
                .collect(Collectors.joining(","));
        GroupOptions group = new GroupOptions(GROUP, GroupOptions.parseMembers(members), key);

        // Each start waits for the others.
        CompletionService<Server> starts = new ExecutorCompletionService<>(Executors.newCachedThreadPool());
        for (int i = 0; i < SIZE; i++) {
            ServerOptions options = new ServerOptions(name(i), folder.resolve(name(i)), HOST, port + i, null, group);
            Callable<Server> start = () -> Server.start(options);
            var unused = starts.submit(start);
        }
        List<Server> servers = new ArrayList<>();
        try {
            while (servers.size() < SIZE) servers.add(starts.take().get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof StartException refusal) throw refusal;
            throw new IllegalStateException(e);
        }
        for (Server server : servers)
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "waybill-quiesce"));
        String url = IntStream.range(0, SIZE)
                .mapToObj(i -> HOST + ":" + (port + i))
                .collect(Collectors.joining(",", "waybill://", ""));
        out().line("Group " + GROUP + " is ready at " + url).flush();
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

    private static String name(int index) {
        return "QM" + (index + 1);
    }
}
