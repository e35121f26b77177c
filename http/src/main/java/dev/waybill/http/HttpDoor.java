package dev.waybill.http;

import dev.waybill.server.Entrance;
import dev.waybill.server.FrontDoor;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The HTTP port of one queue manager. Nothing more of this module is loaded until somebody connects. */
public final class HttpDoor implements FrontDoor {
    public static final int DEFAULT_PORT = 9414;

    /** Its name in DISPLAY LSSTATUS. */
    public static final String LISTENER = "SYSTEM.LISTENER.HTTP.1";

    private final Port port;
    private final List<String> hostNames;
    private final InstantSource clock;
    private volatile @Nullable InetSocketAddress address;
    private @Nullable Entrance entrance;
    private @Nullable Routes routes;

    /**
     * @param number 0 picks a free one
     * @param orAnyFree whether a free one will do if that is taken
     * @param hostNames by which it may be reached without TLS, besides localhost and any IP address
     * @param clock times the console's sessions and tickets
     */
    public HttpDoor(int number, boolean orAnyFree, List<String> hostNames, InstantSource clock) {
        this.port = new Port("HTTP", number, orAnyFree);
        this.hostNames = List.copyOf(hostNames);
        this.clock = clock;
    }

    /** On any free port. */
    public HttpDoor() {
        this(0, false, List.of(), InstantSource.system());
    }

    /** Where it listens, once the queue manager has started. */
    public InetSocketAddress address() {
        InetSocketAddress bound = address;
        if (bound == null) throw new IllegalStateException("the queue manager has not started");
        return bound;
    }

    @Override
    public Port port() {
        return port;
    }

    /** So that a long recovery, or a wait for the group, is not taken for death. */
    @Override
    public boolean isAlwaysOpen() {
        return true;
    }

    @Override
    public void bound(InetSocketAddress at, Entrance way) {
        entrance = way;
        routes = null;
        address = at;
    }

    @Override
    public void serve(Channel socket) {
        if (routes == null) routes = new Routes(Objects.requireNonNull(entrance), new SameSite(hostNames), clock);
        HttpChannel.serve(socket, routes);
    }
}
