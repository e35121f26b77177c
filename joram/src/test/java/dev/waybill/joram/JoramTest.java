package dev.waybill.joram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.protocol.LocalToken;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;
import org.objectweb.jtests.jms.conform.connection.ConnectionTest;
import org.objectweb.jtests.jms.conform.connection.TopicConnectionTest;
import org.objectweb.jtests.jms.conform.message.MessageBodyTest;
import org.objectweb.jtests.jms.conform.message.MessageDefaultTest;
import org.objectweb.jtests.jms.conform.message.MessageTypeTest;
import org.objectweb.jtests.jms.conform.message.headers.MessageHeaderTest;
import org.objectweb.jtests.jms.conform.message.properties.JMSXPropertyTest;
import org.objectweb.jtests.jms.conform.message.properties.MessagePropertyConversionTest;
import org.objectweb.jtests.jms.conform.message.properties.MessagePropertyTest;
import org.objectweb.jtests.jms.conform.queue.QueueBrowserTest;
import org.objectweb.jtests.jms.conform.queue.TemporaryQueueTest;
import org.objectweb.jtests.jms.conform.selector.SelectorSyntaxTest;
import org.objectweb.jtests.jms.conform.selector.SelectorTest;
import org.objectweb.jtests.jms.conform.session.QueueSessionTest;
import org.objectweb.jtests.jms.conform.session.SessionTest;
import org.objectweb.jtests.jms.conform.session.TopicSessionTest;
import org.objectweb.jtests.jms.conform.session.UnifiedSessionTest;
import org.objectweb.jtests.jms.conform.topic.TemporaryTopicTest;

/** The whole suite, against one queue manager. */
@RunWith(Suite.class)
@Suite.SuiteClasses({
    ConnectionTest.class,
    TopicConnectionTest.class,
    MessageBodyTest.class,
    MessageDefaultTest.class,
    MessageTypeTest.class,
    MessageHeaderTest.class,
    JMSXPropertyTest.class,
    MessagePropertyConversionTest.class,
    MessagePropertyTest.class,
    QueueBrowserTest.class,
    TemporaryQueueTest.class,
    SelectorSyntaxTest.class,
    SelectorTest.class,
    QueueSessionTest.class,
    SessionTest.class,
    TopicSessionTest.class,
    UnifiedSessionTest.class,
    TemporaryTopicTest.class
})
public class JoramTest {
    @ClassRule
    public static final TemporaryFolder DATA = new TemporaryFolder();

    private static Server server;
    private static AmqpDoor amqp;

    @BeforeClass
    public static void start() throws Exception {
        amqp = new AmqpDoor(0);
        server = Server.start(new ServerOptions("QM1", DATA.getRoot().toPath(), "127.0.0.1", 0, null).withDoor(amqp));
    }

    @AfterClass
    public static void stop() {
        server.close();
        assertThat(server.awaitStop()).isEmpty();
    }

    static String amqpUrl() {
        try {
            return "amqp://127.0.0.1:" + amqp.address().getPort() + "?jms.username=admin&jms.password="
                    + LocalToken.read(server.address()).orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String url() {
        return "waybill://127.0.0.1:" + server.address().getPort();
    }
}
