package dev.waybill.tests.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.http.HttpDoor;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.LocalToken;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager with an AMQP port and an empty queue Q, for each test. */
abstract class AmqpFixture {
    static final long PATIENCE = 30_000;

    @TempDir
    Path folder;

    Server server;
    AmqpDoor door;
    HttpDoor http;
    private final ArrayDeque<AutoCloseable> open = new ArrayDeque<>();

    @BeforeEach
    void startQueueManager() throws Exception {
        start(new AmqpDoor(0));
        mqsc("DEFINE QLOCAL(Q)");
    }

    @AfterEach
    void stopQueueManager() throws Exception {
        while (!open.isEmpty()) open.pop().close();
        server.close();
        assertThat(server.awaitStop()).isEmpty();
    }

    void start(AmqpDoor with) throws Exception {
        door = with;
        http = new HttpDoor();
        server = Server.start(new ServerOptions("QM1", folder.resolve("data"), "127.0.0.1", 0, null)
                .withDoor(door)
                .withDoor(http));
    }

    <T extends AutoCloseable> T closing(T resource) {
        open.push(resource);
        return resource;
    }

    String url() {
        return "waybill://127.0.0.1:" + server.address().getPort();
    }

    String token() throws IOException {
        return LocalToken.read(server.address()).orElseThrow();
    }

    ConnectionFactory qpid(String options) throws IOException {
        return new JmsConnectionFactory(
                "admin", token(), "amqp://127.0.0.1:" + door.address().getPort() + options);
    }

    JMSContext qpid(int mode) throws IOException {
        return closing(qpid("").createContext(mode));
    }

    JMSContext qpid() throws IOException {
        return qpid(JMSContext.AUTO_ACKNOWLEDGE);
    }

    JMSContext own() {
        return closing(new WaybillConnectionFactory(url()).createContext());
    }

    Peer peer() throws IOException {
        return closing(new Peer(door.address(), token()));
    }

    String mqsc(String command) throws MqException {
        try (QueueManager admin = QueueManager.connect(url())) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
            return result.text();
        }
    }

    void put(String... texts) {
        try (JMSContext context = new WaybillConnectionFactory(url()).createContext()) {
            for (String text : texts) context.createProducer().send(context.createQueue("Q"), text);
        }
    }

    /** Empties Q, and gives each message's text and delivery count. */
    List<String> drain() throws JMSException {
        List<String> left = new ArrayList<>();
        try (JMSContext context = new WaybillConnectionFactory(url()).createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("Q"));
            for (Message next = consumer.receiveNoWait(); next != null; next = consumer.receiveNoWait())
                left.add(next.getBody(String.class) + next.getIntProperty("JMSXDeliveryCount"));
        }
        return left;
    }
}
