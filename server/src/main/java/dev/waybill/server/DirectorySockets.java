package dev.waybill.server;

import java.util.Objects;
import javax.net.SocketFactory;

/** JNDI takes a factory of sockets only as the name of a public class, so the thread has to carry the real one. */
public abstract class DirectorySockets extends SocketFactory {
    static final ThreadLocal<SocketFactory> CHOSEN = new ThreadLocal<>();

    private DirectorySockets() {}

    public static SocketFactory getDefault() {
        return Objects.requireNonNull(CHOSEN.get());
    }
}
