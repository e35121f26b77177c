package dev.waybill.server;

import dev.waybill.group.GroupOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to run a queue manager.
 *
 * @param data its folder, which is made if need be
 * @param port 0 picks a free one
 * @param mqsc a script to apply before any client is served
 */
public record ServerOptions(
        String name,
        Path data,
        String bind,
        int port,
        @Nullable Path mqsc,
        @Nullable GroupOptions group) {
    /** A queue manager on its own. */
    public ServerOptions(String name, Path data, String bind, int port, @Nullable Path mqsc) {
        this(name, data, bind, port, mqsc, null);
    }
}
