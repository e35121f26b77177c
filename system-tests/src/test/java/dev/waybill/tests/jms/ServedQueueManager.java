package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.CommandResult;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.nio.file.Path;

/** A queue manager in this JVM, on a free port. */
public final class ServedQueueManager implements AutoCloseable {
    private final Server server;
    private int queues;

    public ServedQueueManager(Path folder) throws Exception {
        server = Server.start(new ServerOptions("QM1", folder, "127.0.0.1", 0, null));
    }

    public String url() {
        return "waybill://127.0.0.1:" + server.address().getPort();
    }

    /** Returns its name. */
    public String defineQueue() {
        String name = "TEST.Q" + ++queues;
        mqsc("DEFINE QLOCAL(" + name + ")");
        return name;
    }

    public void mqsc(String command) {
        try (QueueManager admin = QueueManager.connect(url())) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
        } catch (MqException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
