package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.tests.LocalQueueManager;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a queue of its own and a started connection. */
abstract class JmsFixture {
    /** Reached only by a test that is failing. */
    static final long PATIENCE_MILLIS = 20_000;

    static WaybillConnectionFactory factory;
    static LocalQueueManager queueManager;
    private static int queues;

    Connection connection;
    Session session;
    Queue queue;
    Topic topic;

    @BeforeAll
    static void startQueueManager(@TempDir Path folder) throws Exception {
        queueManager = new LocalQueueManager(folder);
        factory = new WaybillConnectionFactory(queueManager.url());
    }

    @AfterAll
    static void stopQueueManager() {
        queueManager.close();
    }

    @BeforeEach
    void connect() throws Exception {
        connection = factory.createConnection();
        session = connection.createSession();
        queue = defineQueue();
        topic = session.createTopic("test/" + queue.getQueueName());
        connection.start();
    }

    @AfterEach
    void disconnect() throws JMSException {
        connection.close();
    }

    Queue defineQueue() throws Exception {
        String name = "TEST.Q" + ++queues;
        queueManager.mqsc("DEFINE QLOCAL(" + name + ")");
        return session.createQueue(name);
    }

    void alterQueue(String attributes) throws Exception {
        queueManager.mqsc("ALTER QLOCAL(" + queue.getQueueName() + ") " + attributes);
    }

    void send(String... texts) {
        send(queue, texts);
    }

    static void send(Destination to, String... texts) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (String text : texts) context.createProducer().send(to, text);
            context.commit();
        }
    }

    List<String> browse() throws JMSException {
        return browse(queue);
    }

    static List<String> browse(Queue queue) throws JMSException {
        try (JMSContext context = factory.createContext()) {
            List<String> texts = new ArrayList<>();
            for (Enumeration<?> all = context.createBrowser(queue).getEnumeration(); all.hasMoreElements(); )
                texts.add(text(all.nextElement()));
            return texts;
        }
    }

    /** Receives all that is there. */
    static List<String> drain(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message next = consumer.receiveNoWait(); next != null; next = consumer.receiveNoWait())
            texts.add(text(next));
        return texts;
    }

    static Connection connectAs(String clientId) throws JMSException {
        Connection named = factory.createConnection();
        named.setClientID(clientId);
        named.start();
        return named;
    }

    static <T> T next(BlockingQueue<T> events) throws InterruptedException {
        T event = events.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        assertThat(event).isNotNull();
        return event;
    }

    static String text(Object message) throws JMSException {
        return ((TextMessage) message).getText();
    }
}
