package dev.waybill.jms;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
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
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One channel, shared by its sessions. No lock is held while waiting for a listener, which may itself call in. */
final class WaybillConnection implements QueueConnection {
    final ClientChannel channel;
    final ObjectFilter filter;

    private final Set<WaybillSession> sessions = new LinkedHashSet<>();
    private boolean started;
    private boolean closing;
    private volatile boolean closed;
    private volatile boolean used;
    private volatile @Nullable String clientId;
    private volatile @Nullable ExceptionListener exceptionListener;
    private volatile @Nullable MqException loss;

    /** Keeps calls of the exception listener apart. */
    private final Object reporting = new Object();

    private WaybillConnection(ClientChannel channel, ObjectFilter filter) {
        this.channel = channel;
        this.filter = filter;
    }

    static WaybillConnection open(ClientUrl url, ObjectFilter filter) throws JMSException {
        try {
            WaybillConnection connection = new WaybillConnection(ClientChannel.open(url), filter);
            var unused = connection.channel.lost().thenAccept(connection::lost);
            return connection;
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public WaybillSession createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public WaybillSession createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        if (!transacted && acknowledgeMode == Session.SESSION_TRANSACTED) {
            throw new JMSException("a session that is not transacted needs an acknowledgement mode");
        }
        return createSession(transacted ? Session.SESSION_TRANSACTED : acknowledgeMode);
    }

    @Override
    public synchronized WaybillSession createSession(int mode) throws JMSException {
        use();
        WaybillSession.checkMode(mode);
        try {
            WaybillSession session = new WaybillSession(this, channel.conversation(), mode, started);
            sessions.add(session);
            return session;
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return createSession(transacted, acknowledgeMode);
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
        closed = true;
        JMSException first = null;
        try (channel) {
            for (WaybillSession session : sessions()) {
                try {
                    session.close();
                } catch (JMSException e) {
                    if (first == null) first = e;
                    else first.addSuppressed(e);
                }
            }
        }
        if (first != null) throw first;
    }

    /** Ends delivery on every session, and then waits for the receives and listeners that are in progress. */
    private void halt(boolean forGood) throws JMSException {
        synchronized (this) {
            checkNotInListener();
            started = false;
            closing |= forGood;
            for (WaybillSession session : sessions) {
                if (forGood) session.gate.close();
                else session.gate.stop();
            }
        }
        for (WaybillSession session : sessions()) session.gate.awaitDeparture();
    }

    private void checkNotInListener() throws JMSException {
        for (WaybillSession session : sessions) {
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

    boolean isLost() {
        return loss != null;
    }

    void checkNotLost() throws JMSException {
        MqException cause = loss;
        if (cause != null) throw Failures.of(cause);
    }

    /** Tells the exception listener of a failure that no call of the application's can throw. */
    void report(MqException failure) {
        ExceptionListener listener = exceptionListener;
        if (listener == null) {
            System.getLogger(WaybillConnection.class.getName()).log(Level.WARNING, failure.getMessage());
            return;
        }
        synchronized (reporting) {
            try {
                listener.onException(Failures.of(failure));
            } catch (RuntimeException e) {
                System.getLogger(WaybillConnection.class.getName())
                        .log(Level.WARNING, "An exception listener failed", e);
            }
        }
    }

    // The thread that noticed holds the channel's lock, so the rest needs another.
    private void lost(MqException cause) {
        loss = cause;
        Thread thread = new Thread(
                () -> {
                    for (WaybillSession session : sessions()) session.gate.close();
                    if (!closed) report(cause);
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

    @Override
    public synchronized void setClientID(@Nullable String id) throws JMSException {
        checkOpen();
        if (used) throw new IllegalStateException("the client id can be set only once, before the connection is used");
        if (id == null || id.isEmpty()) throw new InvalidClientIDException("the client id must not be null or empty");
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
        throw QueuesOnlySession.noConnectionConsumers();
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw QueuesOnlySession.noConnectionConsumers();
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Failures.noTopics();
    }

    private void use() throws JMSException {
        checkOpen();
        used = true;
    }

    private void checkOpen() throws JMSException {
        if (closed) throw Failures.closed("connection");
    }
}
