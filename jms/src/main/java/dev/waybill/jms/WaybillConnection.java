package dev.waybill.jms;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.JmsNames;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicSession;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One channel, shared by its sessions. No lock is held while waiting for a listener, which may itself call in. */
class WaybillConnection implements QueueConnection, TopicConnection {
    final ClientChannel channel;
    final ObjectFilter filter;

    private final Domain domain;
    private final Set<WaybillSession> sessions = new LinkedHashSet<>();
    private List<WaybillConnectionConsumer> consumers = List.of();
    private @Nullable Holdings holdings;
    private @Nullable String publisher;

    /** The connection until it closes, and each closed session whose XA branches are not yet complete. */
    private int channelUsers = 1;

    private boolean started;
    private boolean closing;
    private volatile boolean closed;
    private volatile boolean used;
    private volatile @Nullable String clientId;
    private volatile @Nullable ExceptionListener exceptionListener;
    private volatile @Nullable MqException loss;

    /** Keeps calls of the exception listener apart. */
    private final Object reporting = new Object();

    WaybillConnection(ClientChannel channel, ObjectFilter filter, Domain domain) {
        this.channel = channel;
        this.filter = filter;
        this.domain = domain;
    }

    /** Takes the client id that the factory gives, if any, or closes. */
    final void begin(@Nullable String configuredId) throws JMSException {
        var _ = channel.lost().thenAccept(this::lost);
        try {
            if (configuredId != null) setClientID(configuredId);
        } catch (JMSException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public WaybillSession createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public WaybillSession createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return session(mode(transacted, acknowledgeMode), Domain.BOTH);
    }

    @Override
    public WaybillSession createSession(int mode) throws JMSException {
        return session(mode, Domain.BOTH);
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return session(mode(transacted, acknowledgeMode), Domain.QUEUES);
    }

    @Override
    public TopicSession createTopicSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return session(mode(transacted, acknowledgeMode), Domain.TOPICS);
    }

    private static int mode(boolean transacted, int acknowledgeMode) throws JMSException {
        if (!transacted && acknowledgeMode == Session.SESSION_TRANSACTED) {
            throw new JMSException("a session that is not transacted needs an acknowledgement mode");
        }
        return transacted ? Session.SESSION_TRANSACTED : acknowledgeMode;
    }

    private synchronized WaybillSession session(int mode, Domain kind) throws JMSException {
        WaybillSession.checkMode(mode);
        return adopt(new WaybillSession(this, conversation(), mode, kind));
    }

    final QueueManager conversation() throws JMSException {
        use();
        return converse();
    }

    private QueueManager converse() throws JMSException {
        try {
            return channel.conversation();
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    final synchronized <S extends WaybillSession> S adopt(S session) {
        if (started) session.gate.start();
        sessions.add(session);
        return session;
    }

    final synchronized Holdings holdings() throws JMSException {
        if (holdings == null) holdings = new Holdings(converse());
        return holdings;
    }

    /** The name by which a noLocal subscription knows this connection, or any later one with its client id. */
    final synchronized String publisher() {
        if (publisher == null)
            publisher = clientId == null ? Long.toHexString(Ids.uniqueNumber()) : JmsNames.ofClient(clientId);
        return publisher;
    }

    @Override
    public synchronized void start() throws JMSException {
        use();
        if (started || closing) return;
        started = true;
        for (WaybillSession session : sessions) session.gate.start();
    }

    @Override
    public void stop() throws JMSException {
        use();
        halt(false);
    }

    @Override
    public void close() throws JMSException {
        if (closed) return;
        halt(true);
        for (WaybillSession session : sessions()) session.awaitCompletions();
        List<Failures.Action> closes = new ArrayList<>();
        boolean first;
        synchronized (this) {
            first = !closed;
            closed = true;
            for (WaybillConnectionConsumer consumer : consumers) closes.add(consumer::close);
            for (WaybillSession session : sessions) closes.add(session::close);
            if (holdings != null) closes.add(holdings::close);
        }
        try {
            Failures.forAll(closes, Failures.Action::run);
        } finally {
            if (first) releaseChannel();
        }
    }

    final synchronized void keepChannel() {
        channelUsers++;
    }

    final void releaseChannel() {
        synchronized (this) {
            if (--channelUsers > 0) return;
        }
        channel.close();
    }

    /** Ends delivery on every session, and then waits for the receives and listeners that are in progress. */
    private void halt(boolean forGood) throws JMSException {
        synchronized (this) {
            checkNotInListener(forGood);
            started = false;
            closing |= forGood;
            for (WaybillSession session : sessions) {
                if (forGood) session.gate.close();
                else session.gate.stop();
            }
        }
        for (WaybillSession session : sessions()) session.gate.awaitDeparture();
    }

    private void checkNotInListener(boolean closes) throws JMSException {
        for (WaybillSession session : sessions) {
            if (closes) session.checkNotInCompletionListener();
            if (session.gate.isCallerInside())
                throw new IllegalStateException("a message listener must not stop or close its own connection");
        }
    }

    private synchronized List<WaybillSession> sessions() {
        return new ArrayList<>(sessions);
    }

    synchronized void forget(WaybillSession session) {
        sessions.remove(session);
    }

    synchronized void forget(WaybillConnectionConsumer consumer) {
        consumers = consumers.stream().filter(other -> other != consumer).toList();
    }

    boolean isLost() {
        return loss != null;
    }

    void checkNotLost() throws JMSException {
        MqException cause = loss;
        if (cause != null) throw Failures.of(cause);
    }

    /** Tells the exception listener of a failure that no call of the application's can throw. */
    void report(JMSException failure) {
        ExceptionListener listener = exceptionListener;
        if (listener == null) {
            System.getLogger(WaybillConnection.class.getName()).log(Level.WARNING, failure.getMessage());
            return;
        }
        synchronized (reporting) {
            try {
                listener.onException(failure);
            } catch (RuntimeException e) {
                Failures.log("An exception listener failed", e);
            }
        }
    }

    // The thread that noticed holds the channel's lock, so the rest needs another.
    private void lost(MqException cause) {
        loss = cause;
        Thread thread = new Thread(
                () -> {
                    for (WaybillSession session : sessions()) session.gate.close();
                    if (!closed) report(Failures.of(cause));
                },
                "waybill-connection-lost");
        // The listeners' threads are ending, and the exception listener may want to connect again.
        thread.setDaemon(false);
        thread.start();
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return clientId;
    }

    /** For naming a subscription, which only the id's present holder may do. */
    final @Nullable String confirmedClientId() throws JMSException {
        String id = getClientID();
        if (id != null) holdings().confirm(id);
        return id;
    }

    @Override
    public synchronized void setClientID(@Nullable String id) throws JMSException {
        checkOpen();
        if (used) throw new IllegalStateException("the client id can be set only once, before the connection is used");
        if (id == null || id.isEmpty()) throw new InvalidClientIDException("the client id must not be null or empty");
        holdings().claim(id);
        clientId = id;
        used = true;
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        checkOpen();
        return new WaybillMetaData();
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return exceptionListener;
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        use();
        exceptionListener = listener;
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return consume(Feed.of(destination, selector, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return consume(Feed.of(queue, selector, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Topic topic, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return consume(Feed.of(topic, selector, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        domain.checkTopics();
        return consume(Feed.named(topic, name, selector, false, Feed.SHARED), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        domain.checkTopics();
        return consume(Feed.named(topic, name, selector, false, Feed.DURABLE), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        domain.checkTopics();
        return consume(Feed.named(topic, name, selector, false, Feed.SHARED | Feed.DURABLE), pool, maxMessages);
    }

    private synchronized ConnectionConsumer consume(Feed feed, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        WaybillConnectionConsumer consumer = WaybillConnectionConsumer.start(this, feed, pool, maxMessages);
        consumers = Stream.concat(consumers.stream(), Stream.of(consumer)).toList();
        return consumer;
    }

    private void use() throws JMSException {
        checkOpen();
        used = true;
    }

    private void checkOpen() throws JMSException {
        if (closed) throw Failures.closed("connection");
    }
}
