package dev.waybill.cli;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.group.GroupOptions;
import dev.waybill.http.HttpDoor;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A group whose members all run in this process. */
final class LocalGroup {
    static final String NAME = "QSG1";
    static final String HOST = "127.0.0.1";
    static final int SIZE = 3;

    private LocalGroup() {}

    /** The ports are those for clients, and then those for the members. There is an AMQP door for each, or none. */
    static List<Server> start(Path folder, Path key, List<Integer> ports, List<AmqpDoor> amqp)
            throws StartException, InterruptedException {
        String members = IntStream.range(0, SIZE)
                .mapToObj(i -> name(i) + "=" + HOST + ":" + ports.get(SIZE + i))
                .collect(Collectors.joining(","));
        GroupOptions group = new GroupOptions(NAME, GroupOptions.parseMembers(members), key);
        // Each start waits for the others.
        CompletionService<Server> starts = new ExecutorCompletionService<>(Executors.newCachedThreadPool());
        for (int i = 0; i < SIZE; i++) {
            ServerOptions options = new ServerOptions(name(i), folder.resolve(name(i)), HOST, ports.get(i), null, group)
                    .withDoor(new HttpDoor());
            ServerOptions all = amqp.isEmpty() ? options : options.withDoor(amqp.get(i));
            Callable<Server> start = () -> Server.start(all);
            var _ = starts.submit(start);
        }
        List<Server> servers = new ArrayList<>();
        try {
            while (servers.size() < SIZE) servers.add(starts.take().get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof StartException refusal) throw refusal;
            throw new IllegalStateException(e);
        }
        servers.sort(Comparator.comparingInt(server -> server.address().getPort()));
        return servers;
    }

    static String urlOf(List<Server> servers) {
        return servers.stream()
                .map(server -> HOST + ":" + server.address().getPort())
                .collect(Collectors.joining(",", "waybill://", ""));
    }

    private static String name(int index) {
        return "QM" + (index + 1);
    }
}
