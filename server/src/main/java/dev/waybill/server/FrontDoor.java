package dev.waybill.server;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;

/**
 * A protocol other than the native one, with a port of its own, given by {@link ServerOptions#withDoor}. Its sockets
 * share the engine's thread, on which every method here is called, so nothing in it may block.
 */
public interface FrontDoor {
    /**
     * Where it listens, on the queue manager's own address.
     *
     * @param protocol names it in DISPLAY LSSTATUS, and in lower case in the option that sets its port
     * @param number 0 picks a free one
     * @param orAnyFree whether a free one will do if that is taken
     */
    record Port(String protocol, int number, boolean orAnyFree) {}

    Port port();

    /** Whether it is given sockets during the start and the stop too, when nobody can sign in. */
    default boolean isAlwaysOpen() {
        return false;
    }

    /** Called early in the start, and again if a member of a group starts anew to refill. */
    void bound(InetSocketAddress address, Entrance entrance);

    /** Adds its handlers at the end of a new socket's pipeline. TLS, if the client uses it, is dealt with ahead of them. */
    void serve(Channel socket);
}
