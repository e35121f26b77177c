package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.LocalToken;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real queue manager in the test's own JVM, on a free port. */
public final class LocalQueueManager implements AutoCloseable {
    private final String name;
    private final Path data;
    private Server server;

    public LocalQueueManager(Path data) throws StartException {
        this("QM1", data);
    }

    public LocalQueueManager(String name, Path data) throws StartException {
        this.name = name;
        this.data = data;
        start(0);
    }

    public int port() {
        return server.address().getPort();
    }

    public String url() {
        return "waybill://127.0.0.1:" + port();
    }

    public String token() throws IOException {
        return LocalToken.read(server.address()).orElseThrow();
    }

    public QueueManager connect() throws MqException {
        return QueueManager.connect(url());
    }

    /** Runs a command that must succeed, and returns its output. */
    public String mqsc(String command) throws MqException {
        try (QueueManager admin = connect()) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
            return result.text();
        }
    }

    /** A number that DISPLAY QSTATUS shows. */
    public long status(String queue, String attribute) throws MqException {
        String text = mqsc("DISPLAY QSTATUS('" + queue + "') ALL");
        Matcher value = Pattern.compile("\\b" + attribute + "\\((\\d+)\\)").matcher(text);
        assertThat(value.find()).as(text).isTrue();
        return Long.parseLong(value.group(1));
    }

    /** Stops cleanly and starts again, on the same port. */
    public void restart() throws StartException {
        close();
        resume();
    }

    /** Starts again after a close. */
    public void resume() throws StartException {
        start(port());
    }

    @Override
    public void close() {
        server.close();
        assertThat(server.awaitStop()).isEmpty();
    }

    private void start(int port) throws StartException {
        server = Server.start(new ServerOptions(name, data, "127.0.0.1", port, null).withServices(true));
    }
}
