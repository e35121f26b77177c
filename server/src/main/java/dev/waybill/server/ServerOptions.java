package dev.waybill.server;

import dev.waybill.group.GroupOptions;
import dev.waybill.protocol.InProcessPort;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to run a queue manager.
 *
 * @param data its folder, which is made if need be
 * @param port 0 picks a free one
 * @param mqsc a script to apply before any client is served
 * @param inProcess where clients in this JVM find it, with no socket and no token
 * @param services whether the programs of SERVICE objects and the ports of LISTENER objects are started
 * @param config a qm.ini
 * @param doors the protocols that it serves besides the native one
 */
public record ServerOptions(
        String name,
        Path data,
        String bind,
        int port,
        @Nullable Path mqsc,
        @Nullable GroupOptions group,
        @Nullable InProcessPort inProcess,
        boolean services,
        @Nullable Path config,
        List<FrontDoor> doors) {
    /** For a queue manager that serves its own JVM alone. */
    public static final int NO_PORT = -1;

    /** A queue manager that is reached through its port. */
    public ServerOptions(
            String name, Path data, String bind, int port, @Nullable Path mqsc, @Nullable GroupOptions group) {
        this(name, data, bind, port, mqsc, group, null, false, null, List.of());
    }

    public ServerOptions withServices(boolean run) {
        return new ServerOptions(name, data, bind, port, mqsc, group, inProcess, run, config, doors);
    }

    public ServerOptions withConfig(@Nullable Path file) {
        return new ServerOptions(name, data, bind, port, mqsc, group, inProcess, services, file, doors);
    }

    public ServerOptions withPort(int number) {
        return new ServerOptions(name, data, bind, number, mqsc, group, inProcess, services, config, doors);
    }

    /** A door serves one queue manager. */
    public ServerOptions withDoor(FrontDoor door) {
        List<FrontDoor> more = Stream.concat(doors.stream(), Stream.of(door)).toList();
        return new ServerOptions(name, data, bind, port, mqsc, group, inProcess, services, config, more);
    }

    /** For a run that follows another by itself. The script would undo what has been altered since. */
    ServerOptions resumedOn(int number) {
        return new ServerOptions(name, data, bind, number, null, group, inProcess, services, config, doors);
    }

    boolean listens() {
        return inProcess == null || port != NO_PORT;
    }

    /** A queue manager on its own. */
    public ServerOptions(String name, Path data, String bind, int port, @Nullable Path mqsc) {
        this(name, data, bind, port, mqsc, null);
    }
}
