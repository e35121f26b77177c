package dev.waybill.embedded;

import dev.waybill.client.ClientUrl;
import dev.waybill.protocol.InProcessPort;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How to start an {@link EmbeddedQueueManager}. By default it is QM1, in a temporary folder, with no port. */
public final class EmbeddedBuilder {
    private final List<String> scripts = new ArrayList<>();
    private String name = "QM1";
    private @Nullable String address;
    private @Nullable Path data;
    private String bind = "127.0.0.1";
    private int port = ServerOptions.NO_PORT;

    private boolean services;

    EmbeddedBuilder() {}

    public EmbeddedBuilder name(String name) {
        this.name = name;
        return this;
    }

    /** What follows {@code waybill-embedded://} in its URL. It is the name, unless two of one name must run at once. */
    public EmbeddedBuilder address(String address) {
        this.address = address;
        return this;
    }

    /** A folder that is kept, so that queues and persistent messages outlast the application. */
    public EmbeddedBuilder data(Path data) {
        this.data = data;
        return this;
    }

    /** Serves other processes too, which sign in as usual. Port 0 picks a free one. */
    public EmbeddedBuilder listen(String bind, int port) {
        this.bind = bind;
        this.port = port;
        return this;
    }

    /** Lets SERVICE objects run their programs and LISTENER objects open their ports, which otherwise they do not. */
    public EmbeddedBuilder services() {
        this.services = true;
        return this;
    }

    /** Adds a script. A command that fails makes the start fail. */
    public EmbeddedBuilder mqsc(String script) {
        scripts.add(script);
        return this;
    }

    /** Returns once it serves and the scripts have run. After a failure nothing is left running. */
    public EmbeddedQueueManager start() throws StartException {
        EmbeddedQueueManager embedded = reserve(Objects.requireNonNullElse(address, name));
        boolean started = false;
        try {
            embedded.start();
            for (String script : scripts) embedded.mqsc(script);
            started = true;
            return embedded;
        } catch (MqscException e) {
            throw new StartException("an MQSC command for " + name + " failed", e, "");
        } finally {
            if (!started) embedded.close();
        }
    }

    private EmbeddedQueueManager reserve(String at) throws StartException {
        InProcessPort inProcess = InProcessPort.reserve(at);
        if (inProcess == null)
            throw new StartException("this JVM already has a queue manager at " + ClientUrl.EMBEDDED + at
                    + "; close it, or choose another name or address");
        try {
            Home home = Home.at(data);
            return new EmbeddedQueueManager(
                    at,
                    inProcess,
                    home,
                    new ServerOptions(name, home.path(), bind, port, null, null, inProcess, services, null, List.of()));
        } catch (IOException e) {
            inProcess.close();
            throw new StartException("cannot make a temporary data folder", e, "check java.io.tmpdir");
        }
    }
}
