package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of one scenario on one broker: its connections, queues and threads. */
final class Trial implements AutoCloseable {
    interface Source {
        @Nullable
        Message receive() throws JMSException, InterruptedException;
    }

    /** How long a message may take before it counts as lost. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Scenario scenario;
    private final BrokerProcess broker;
    private final ConnectionFactory factory;
    private final Timing timing;
    private final Disk disk;
    private final Consumer<Figure> report;
    private final Crew crew = new Crew();
    private final Deque<Connection> connections = new ArrayDeque<>();

    Trial(
            Scenario scenario,
            BrokerProcess broker,
            ConnectionFactory factory,
            Timing timing,
            Disk disk,
            Consumer<Figure> report) {
        this.scenario = scenario;
        this.broker = broker;
        this.factory = factory;
        this.timing = timing;
        this.disk = disk;
        this.report = report;
    }

    Crew crew() {
        return crew;
    }

    ConnectionFactory factory() {
        return factory;
    }

    BrokerProcess broker() {
        return broker;
    }

    /** A started connection that lasts until {@link #disconnect}. */
    Connection connect() throws JMSException {
        return connect(factory);
    }

    Connection connect(ConnectionFactory to) throws JMSException {
        Connection connection = to.createConnection();
        connections.add(connection);
        connection.start();
        return connection;
    }

    /** A session with a connection of its own. */
    Session application(int sessionMode) throws JMSException {
        return connect().createSession(sessionMode == Session.SESSION_TRANSACTED, sessionMode);
    }

    Queue queue(Session session, int index) throws JMSException {
        return session.createQueue(scenario.queueName(index));
    }

    String queueName(int index) {
        return scenario.queueName(index);
    }

    Topic topic(Session session) throws JMSException {
        return session.createTopic(scenario.label());
    }

    /** A connection that lasts until {@link #disconnect}. */
    XAConnection connectForXa() throws JMSException {
        XAConnection connection = (broker.kind == Broker.CLASSIC
                        ? Classic.xaFactory(broker.ports.get(0))
                        : (XAConnectionFactory) factory)
                .createXAConnection();
        connections.add(connection);
        return connection;
    }

    MessageProducer producer(Session session, int queue, int deliveryMode) throws JMSException {
        MessageProducer producer = session.createProducer(queue(session, queue));
        producer.setDeliveryMode(deliveryMode);
        return producer;
    }

    Source source(Session session, int queue) throws JMSException {
        MessageConsumer consumer = session.createConsumer(queue(session, queue));
        return broker.kind == Broker.RABBITMQ ? RabbitMq.listenTo(consumer) : consumer::receive;
    }

    /** Outside a transaction, and waiting for the disk if the message is persistent. */
    void send(MessageProducer producer, Message message) throws JMSException {
        if (broker.kind == Broker.RABBITMQ) RabbitMq.sendAndConfirm(producer, message);
        else producer.send(message);
    }

    Stopwatch stopwatch() throws IOException {
        return new Stopwatch(disk);
    }

    /** For a scenario whose figure is not a rate. */
    Figure figure(double value, String unit) {
        return figure(scenario.label(), value).noting(unit);
    }

    Figure figure(String row, double value) {
        return new Figure(row, broker.label(), value, null, null, "");
    }

    /** Another run of the same scenario, with threads and connections of its own. */
    Trial again() {
        return new Trial(scenario, broker, factory, timing, disk, report);
    }

    /** Kills the broker and starts it again. The figure is the seconds until a message has been got from the first queue. */
    Figure restart(int sequence, int size) throws Exception {
        Stopwatch restarting = stopwatch();
        broker.end(0, false);
        broker.restart(0);
        try (JMSContext context = factory.createContext()) {
            new Payload(size)
                    .expect(
                            context.createConsumer(context.createQueue(queueName(0)))
                                    .receive(PATIENCE.toMillis()),
                            sequence);
            return figure(scenario.label() + Figure.RESTART, restarting.seconds());
        }
    }

    Figure measure() throws Exception {
        return crew.measure(scenario.label(), broker.label(), timing, disk);
    }

    void warmUp() throws Exception {
        crew.runFor(timing.warmUp());
    }

    /** For after {@link #warmUp}. */
    Figure measureAtOnce() throws Exception {
        return crew.measure(scenario.label(), broker.label(), new Timing(Duration.ZERO, timing.measured()), disk);
    }

    /** Reports figures, once it has checked that no second copy of a message is left on any queue. */
    void finish(Figure... figures) throws Exception {
        finishAt(factory, figures);
    }

    void finishAt(ConnectionFactory receiving, Figure... figures) throws Exception {
        crew.check();
        disconnect();
        Session session = connect(receiving).createSession(false, Session.AUTO_ACKNOWLEDGE);
        for (String name : scenario.queueNames()) {
            try (QueueBrowser browser = session.createBrowser(session.createQueue(name))) {
                if (browser.getEnumeration().hasMoreElements()) {
                    throw new IllegalStateException("a message that was received is still on " + name);
                }
            }
        }
        report(figures);
    }

    void report(Figure... figures) {
        List.of(figures).forEach(report);
    }

    void disconnect() throws JMSException {
        crew.dismiss();
        while (!connections.isEmpty()) connections.remove().close();
    }

    @Override
    public void close() throws JMSException {
        disconnect();
    }
}
