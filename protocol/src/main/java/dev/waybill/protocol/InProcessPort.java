package dev.waybill.protocol;

import java.net.ConnectException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where clients find a queue manager in their own JVM. Its owner holds the address through any number of restarts. */
public final class InProcessPort implements AutoCloseable {
    /** The two directions of a connection. */
    public record Connection(BytePipe requests, BytePipe answers) {
        public void close() {
            requests.close();
            answers.close();
        }
    }

    private static final Map<String, InProcessPort> HELD = new ConcurrentHashMap<>();

    private final String address;
    private @Nullable Consumer<Connection> acceptor;

    private InProcessPort(String address) {
        this.address = address;
    }

    /** Null if another holds the address. */
    public static @Nullable InProcessPort reserve(String address) {
        InProcessPort port = new InProcessPort(address);
        return HELD.putIfAbsent(address, port) == null ? port : null;
    }

    public static Connection connect(String address) throws ConnectException {
        InProcessPort port = HELD.get(address);
        if (port != null) return port.connect();
        throw new ConnectException("this JVM has none at that address" + Names.suggest(address, HELD.keySet()));
    }

    /** With null, connections are refused, and the last acceptor is given no more. */
    public synchronized void acceptWith(@Nullable Consumer<Connection> next) {
        acceptor = next;
    }

    @Override
    public void close() {
        HELD.remove(address, this);
    }

    private synchronized Connection connect() throws ConnectException {
        if (acceptor == null) throw new ConnectException("it is stopped");
        Connection connection = new Connection(new BytePipe(), new BytePipe());
        acceptor.accept(connection);
        return connection;
    }
}
