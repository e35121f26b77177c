package dev.waybill.tests.jms;

import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.tests.LocalQueueManager;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a queue of its own and a started connection. */
abstract class JmsFixture {
    /** Reached only by a test that is failing. */
    static final long PATIENCE_MILLIS = 20_000;

    static ConnectionFactory factory;
    private static LocalQueueManager queueManager;
    private static int queues;

    Connection connection;
    Session session;
    Queue queue;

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
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (String text : texts) context.createProducer().send(queue, text);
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

    static String text(Object message) throws JMSException {
        return ((TextMessage) message).getText();
    }
}
