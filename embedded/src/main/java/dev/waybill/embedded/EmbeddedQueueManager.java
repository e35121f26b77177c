package dev.waybill.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.MqscScript;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.EmbeddedClients;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.InProcessPort;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLEncoder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A whole queue manager in this JVM. Its commits are synced, as any other's are.
 *
 * <pre>{@code
 * try (EmbeddedQueueManager qm = EmbeddedQueueManager.builder().mqsc("DEFINE QLOCAL(ORDERS)").start()) {
 *     ConnectionFactory factory = qm.connectionFactory();
 * }
 * }</pre>
 */
public final class EmbeddedQueueManager implements AutoCloseable {
    private final String address;
    private final InProcessPort inProcess;
    private final Home home;
    private ServerOptions options;
    private @Nullable Server server;
    private boolean closed;

    EmbeddedQueueManager(String address, InProcessPort inProcess, Home home, ServerOptions options) {
        this.address = address;
        this.inProcess = inProcess;
        this.home = home;
        this.options = options;
    }

    public static EmbeddedBuilder builder() {
        return new EmbeddedBuilder();
    }

    /** The URL for clients in this JVM. The client's usual options may be added after a question mark. */
    public String url() {
        return ClientUrl.EMBEDDED + URLEncoder.encode(address, UTF_8).replace("+", "%20");
    }

    /** The port for other processes, or {@link ServerOptions#NO_PORT} if none was asked for. */
    public synchronized int port() {
        return options.port();
    }

    public Path data() {
        return home.path();
    }

    public WaybillConnectionFactory connectionFactory() {
        return new WaybillConnectionFactory(url());
    }

    public QueueManager connect() throws MqException {
        return QueueManager.connect(url());
    }

    /** Runs a script up to its first failure, and returns what runmqsc would print for its commands. */
    public String mqsc(String script) throws MqscException {
        StringBuilder output = new StringBuilder();
        MqscScript commands = new MqscScript(new StringReader(script));
        try (QueueManager admin = QueueManager.connect(url() + "?reconnectMillis=0")) {
            for (MqscScript.Command command; (command = commands.next()) != null; ) {
                CommandResult result = admin.command(command.text());
                if (result.status() != CommandResult.Status.PROCESSED)
                    throw new MqscException(
                            "line " + command.line() + ", " + command.text() + ": "
                                    + result.text().strip(),
                            null);
                output.append(result.text().stripTrailing()).append('\n');
            }
        } catch (MqException | IOException e) {
            throw new MqscException(String.valueOf(e.getMessage()), e);
        }
        return output.toString();
    }

    /** Starts it after a {@link #stop}, with the same data, URL and port. Clients that were connected go on. */
    public synchronized void start() throws StartException {
        if (closed) throw new IllegalStateException("the embedded queue manager " + address + " is closed");
        if (server != null) return;
        server = Server.start(options);
        if (options.port() == 0) options = options.withPort(server.address().getPort());
    }

    /** Stops cleanly, and keeps the data. Clients try to reconnect. */
    public synchronized void stop() {
        if (server != null) server.close();
        server = null;
    }

    public synchronized void restart() throws StartException {
        stop();
        start();
    }

    /** Stops for good. Connections that are still open fail with 2059, and a temporary folder is deleted. */
    @Override
    public synchronized void close() {
        if (closed) return;
        closed = true;
        try (home;
                inProcess) {
            stop();
            EmbeddedClients.dismiss(address);
        }
    }
}
