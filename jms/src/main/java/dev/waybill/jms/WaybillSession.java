package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Target;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Verbs;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One conversation. Every message is got under syncpoint, and the session's mode decides when that is committed. */
class WaybillSession extends EndpointFactory implements Source.Acknowledger {
    /** A message whose body receiveBody refused. It is kept in hand, since to back it out would count as a delivery. */
    private record Refused(WaybillConsumer consumer, Delivery delivery) {}

    final WaybillConnection connection;
    final QueueManager queueManager;
    final DeliveryGate gate;
    final Listeners listeners = new Listeners(this);

    private final int mode;
    private volatile boolean closed;
    private volatile @Nullable Refused refused;

    // Most sessions need none of these.
    private volatile @Nullable Completions completions;
    private volatile @Nullable Outgoing outgoing;
    private volatile @Nullable SessionLoads loads;
    private volatile @Nullable Set<WaybillConsumer> closedFirst;

    WaybillSession(WaybillConnection connection, QueueManager queueManager, int mode, Domain domain) {
        super(domain);
        this.connection = connection;
        this.queueManager = queueManager;
        this.mode = mode;
        this.gate = new DeliveryGate(queueManager::wakeUp);
    }

    static void checkMode(int mode) throws JMSException {
        if (mode < SESSION_TRANSACTED || mode > DUPS_OK_ACKNOWLEDGE)
            throw new JMSException("there is no session mode " + mode);
    }

    /** Whether what is sent and received now waits for a commit. */
    boolean isInTransaction() {
        return mode == SESSION_TRANSACTED;
    }

    /** Whether the conversation may go on after the session has closed. */
    boolean mayLinger() {
        return false;
    }

    /** Comes before each send and receive. */
    void checkMayWork() throws JMSException {}

    private boolean isAutomatic() {
        return mode != CLIENT_ACKNOWLEDGE && !isInTransaction();
    }

    /** The application has been given a message, or its listener has returned. */
    final void consumed() throws MqException {
        if (mode == AUTO_ACKNOWLEDGE) queueManager.acknowledge();
        else if (mode == DUPS_OK_ACKNOWLEDGE) queueManager.acknowledgeLazily();
    }

    /** The application could not take a message. Where it acknowledges for itself, what follows is its own choice. */
    final void notConsumed() throws MqException {
        if (isAutomatic()) queueManager.backout();
    }

    final void deliver(MessageListener listener, Delivery delivery, Source source) throws MqException {
        WaybillMessage message = BodyKind.wrap(delivery, source);
        try {
            listener.onMessage(message);
        } catch (RuntimeException | Error e) {
            Failures.log("A message listener failed on " + message, e);
            notConsumed();
            return;
        }
        consumed();
    }

    final void refuse(WaybillConsumer consumer, Delivery delivery) throws MqException {
        // A message in hand would keep an XA branch from starting.
        if (isAutomatic() && !mayLinger()) refused = new Refused(consumer, delivery);
        else notConsumed();
    }

    /** Gives a refused message to its consumer again. For anyone else it is backed out, lest it be acknowledged unseen. */
    final @Nullable Delivery takeRefused(@Nullable WaybillConsumer consumer) throws MqException {
        Refused last = refused;
        if (last == null) return null;
        refused = null;
        if (last.consumer() == consumer) return last.delivery();
        queueManager.backout();
        return null;
    }

    /** Returns once the queue manager has acted on the automatic acknowledgements so far. */
    final void awaitAcknowledgements() throws MqException {
        if (isAutomatic() && !queueManager.isInUnitOfWork()) queueManager.commit();
    }

    final int putOptions(boolean persistent) {
        if (isInTransaction()) return Verbs.EVEN_IF_TEMPORARY | Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE;
        return Verbs.EVEN_IF_TEMPORARY | Mqi.MQPMO_NO_SYNCPOINT | (persistent ? 0 : Mqi.MQPMO_ASYNC_RESPONSE);
    }

    final Source source(WaybillDestination destination) {
        return new Source(this, destination, queueManager.name(), connection.filter);
    }

    final QueueHandle open(WaybillQueue queue, int options, @Nullable String selector) throws JMSException {
        try {
            return queueManager.open(queue.address(), options, selector);
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    static void close(Target handle) throws JMSException {
        try {
            handle.close();
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    final synchronized Completions completions() {
        Completions made = completions;
        if (made == null) completions = made = new Completions();
        return made;
    }

    final synchronized Outgoing outgoing() throws JMSException {
        Outgoing made = outgoing;
        if (made == null) outgoing = made = new Outgoing(connection);
        return made;
    }

    /** Keeps a send from overtaking the asynchronous ones before it. */
    final void awaitOutgoing() {
        Outgoing sends = outgoing;
        if (sends != null) sends.await();
    }

    final synchronized SessionLoads loads() {
        SessionLoads made = loads;
        if (made == null) loads = made = new SessionLoads(this);
        return made;
    }

    /** The consumers that need more than the conversation's end to close them. */
    final synchronized Set<WaybillConsumer> closedFirst() {
        Set<WaybillConsumer> made = closedFirst;
        if (made == null) closedFirst = made = ConcurrentHashMap.newKeySet();
        return made;
    }

    final void checkNotInCompletionListener() throws JMSException {
        Completions sends = completions;
        if (sends != null) sends.checkNotInListener();
    }

    /** Returns once every asynchronous send has ended, and its listener has returned. */
    final void awaitCompletions() throws JMSException {
        Completions sends = completions;
        if (sends != null) sends.await();
    }

    final void checkNotInListener() throws JMSException {
        if (gate.isCallerInside())
            throw new IllegalStateException("a message listener must not close its own session or context");
        checkNotInCompletionListener();
    }

    @Override
    public final void close() throws JMSException {
        checkNotInListener();
        gate.close();
        // A listener that is still running keeps the use of its session.
        gate.awaitDeparture();
        awaitCompletions();
        closed = true;
        SessionLoads waiting = loads;
        if (waiting != null) waiting.abandon();
        List<Failures.Action> closes = new ArrayList<>();
        Set<WaybillConsumer> consumers = closedFirst;
        if (consumers != null) consumers.forEach(consumer -> closes.add(consumer::close));
        Outgoing sends = outgoing;
        if (sends != null) closes.add(sends::close);
        closes.add(this::endConversation);
        try {
            Failures.forAll(closes, Failures.Action::run);
        } finally {
            connection.forget(this);
        }
    }

    void endConversation() throws JMSException {
        // A connection that is closing on another thread must not drop the socket under the last acknowledgement.
        synchronized (queueManager) {
            try {
                queueManager.close();
            } catch (MqException e) {
                throw Failures.of(e);
            }
        }
    }

    @Override
    final void checkOpen() throws JMSException {
        if (closed) throw Failures.closed("session");
    }

    @Override
    final WaybillSession session() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public final void acknowledge() throws JMSException {
        checkOpen();
        if (mode == CLIENT_ACKNOWLEDGE) endUnitOfWork(true);
    }

    @Override
    public final void commit() throws JMSException {
        endTransaction(true);
    }

    @Override
    public final void rollback() throws JMSException {
        endTransaction(false);
    }

    void endTransaction(boolean commit) throws JMSException {
        if (!getTransacted()) throw new IllegalStateException("only a transacted session can commit or roll back");
        awaitCompletions();
        endUnitOfWork(commit);
    }

    @Override
    public final void recover() throws JMSException {
        if (getTransacted()) throw new IllegalStateException("a transacted session cannot recover; roll it back");
        refused = null;
        endUnitOfWork(false);
    }

    private void endUnitOfWork(boolean commit) throws JMSException {
        try {
            if (commit) queueManager.commit();
            else queueManager.backout();
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public final boolean getTransacted() throws JMSException {
        return getAcknowledgeMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return mode;
    }

    @Override
    public final @Nullable MessageListener getMessageListener() throws JMSException {
        return session().loads().listener;
    }

    @Override
    public final void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        session().loads().listener = listener;
    }

    @Override
    public final void run() {
        Failures.run(() -> session().loads().run());
    }
}
