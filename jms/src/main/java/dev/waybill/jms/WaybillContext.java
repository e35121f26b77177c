package dev.waybill.jms;

import static dev.waybill.jms.Failures.call;
import static dev.waybill.jms.Failures.callOrNull;
import static dev.waybill.jms.Failures.run;

import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The simplified API: a session, and a share in a connection that closes with its last context. */
class WaybillContext implements JMSContext {
    private final WaybillConnection connection;
    private final AtomicInteger sharers;
    private final int mode;
    private final AtomicBoolean closed = new AtomicBoolean();
    private boolean autoStart = true;

    // Made at first use, since a client id can be set only before there is a session.
    private volatile @Nullable WaybillSession session;
    private @Nullable WaybillProducer producer;

    WaybillContext(WaybillConnection connection, AtomicInteger sharers, int mode) {
        this.connection = connection;
        this.sharers = sharers;
        this.mode = mode;
        sharers.incrementAndGet();
    }

    WaybillSession session() throws JMSException {
        connection();
        WaybillSession made = session;
        if (made == null) {
            made = newSession();
            session = made;
        }
        return made;
    }

    WaybillSession newSession() throws JMSException {
        return connection.createSession(mode);
    }

    /** All of a context's JMSProducers send through this one, since they are never closed. */
    WaybillProducer producer() throws JMSException {
        if (producer == null) producer = session().createProducer(null);
        return producer;
    }

    private WaybillConnection connection() throws JMSException {
        if (closed.get()) throw Failures.closed("context");
        return connection;
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return call(() -> {
            WaybillSession.checkMode(sessionMode);
            return new WaybillContext(connection(), sharers, sessionMode);
        });
    }

    @Override
    public void close() {
        WaybillSession made = session;
        if (made != null) run(made::checkNotInListener);
        try {
            if (made != null) run(made::close);
        } finally {
            if (closed.compareAndSet(false, true) && sharers.decrementAndGet() == 0) run(connection::close);
        }
    }

    @Override
    public JMSProducer createProducer() {
        run(this::session);
        return new SimplifiedProducer(this);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination) {
        return createConsumer(destination, null);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination, @Nullable String selector) {
        return createConsumer(destination, selector, false);
    }

    @Override
    public JMSConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal) {
        return consumer(() -> session().createConsumer(destination, selector, noLocal));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) {
        return call(() -> session().createBrowser(queue, selector));
    }

    @Override
    public Queue createQueue(String name) {
        return call(() -> session().createQueue(name));
    }

    @Override
    public @Nullable String getClientID() {
        return callOrNull(() -> connection().getClientID());
    }

    @Override
    public void setClientID(String id) {
        run(() -> connection().setClientID(id));
    }

    @Override
    public ConnectionMetaData getMetaData() {
        return call(() -> connection().getMetaData());
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() {
        return callOrNull(() -> connection().getExceptionListener());
    }

    @Override
    public void setExceptionListener(ExceptionListener listener) {
        run(() -> connection().setExceptionListener(listener));
    }

    @Override
    public void start() {
        run(() -> connection().start());
    }

    @Override
    public void stop() {
        run(() -> connection().stop());
    }

    @Override
    public void setAutoStart(boolean autoStart) {
        run(this::connection);
        this.autoStart = autoStart;
    }

    @Override
    public boolean getAutoStart() {
        run(this::connection);
        return autoStart;
    }

    @Override
    public boolean getTransacted() {
        return getSessionMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getSessionMode() {
        run(this::connection);
        return mode;
    }

    @Override
    public void commit() {
        run(() -> session().commit());
    }

    @Override
    public void rollback() {
        run(() -> session().rollback());
    }

    @Override
    public void recover() {
        run(() -> session().recover());
    }

    @Override
    public void acknowledge() {
        run(() -> session().acknowledge());
    }

    @Override
    public Message createMessage() {
        return call(() -> session().createMessage());
    }

    @Override
    public BytesMessage createBytesMessage() {
        return call(() -> session().createBytesMessage());
    }

    @Override
    public MapMessage createMapMessage() {
        return call(() -> session().createMapMessage());
    }

    @Override
    public StreamMessage createStreamMessage() {
        return call(() -> session().createStreamMessage());
    }

    @Override
    public ObjectMessage createObjectMessage() {
        return createObjectMessage(null);
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) {
        return call(() -> session().createObjectMessage(object));
    }

    @Override
    public TextMessage createTextMessage() {
        return createTextMessage(null);
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) {
        return call(() -> session().createTextMessage(text));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() {
        return call(() -> session().createTemporaryQueue());
    }

    @Override
    public Topic createTopic(String name) {
        return call(() -> session().createTopic(name));
    }

    @Override
    public TemporaryTopic createTemporaryTopic() {
        return call(() -> session().createTemporaryTopic());
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name) {
        return createDurableConsumer(topic, name, null, false);
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal) {
        return consumer(() -> session().createDurableConsumer(topic, name, selector, noLocal));
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name) {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector) {
        return consumer(() -> session().createSharedDurableConsumer(topic, name, selector));
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name) {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector) {
        return consumer(() -> session().createSharedConsumer(topic, name, selector));
    }

    @Override
    public void unsubscribe(String name) {
        run(() -> session().unsubscribe(name));
    }

    private JMSConsumer consumer(Failures.Call<WaybillConsumer> opening) {
        WaybillConsumer consumer = call(opening);
        if (autoStart) start();
        return new SimplifiedConsumer(consumer);
    }
}
