package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Mqi;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueReceiver;
import jakarta.jms.QueueSender;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One conversation. Every message is got under syncpoint, and the session's mode decides when that is committed. */
final class WaybillSession extends QueuesOnlySession implements Source.Acknowledger {
    final WaybillConnection connection;
    final QueueManager queueManager;
    final DeliveryGate gate;
    final Listeners listeners = new Listeners(this);

    private final int mode;
    private volatile boolean closed;

    WaybillSession(WaybillConnection connection, QueueManager queueManager, int mode, boolean started) {
        this.connection = connection;
        this.queueManager = queueManager;
        this.mode = mode;
        this.gate = new DeliveryGate(queueManager::wakeUp, started);
    }

    static void checkMode(int mode) throws JMSException {
        if (mode < SESSION_TRANSACTED || mode > DUPS_OK_ACKNOWLEDGE)
            throw new JMSException("there is no session mode " + mode);
    }

    /** The application has been given a message, or its listener has returned. */
    void consumed() throws MqException {
        if (mode == AUTO_ACKNOWLEDGE) queueManager.acknowledge();
        else if (mode == DUPS_OK_ACKNOWLEDGE) queueManager.acknowledgeLazily();
    }

    /** The application could not take a message. Where it acknowledges for itself, what follows is its own choice. */
    void notConsumed() throws MqException {
        if (mode == AUTO_ACKNOWLEDGE || mode == DUPS_OK_ACKNOWLEDGE) queueManager.backout();
    }

    int putOptions(boolean persistent) {
        if (mode == SESSION_TRANSACTED) return Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE;
        return persistent ? Mqi.MQPMO_NO_SYNCPOINT : Mqi.MQPMO_NO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE;
    }

    Source source(WaybillQueue queue) {
        return new Source(this, queue, queueManager.name(), connection.filter);
    }

    QueueHandle open(WaybillQueue queue, int options, @Nullable String selector) throws JMSException {
        try {
            return queueManager.open(queue.nameOn(queueManager), options, selector);
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    static void close(QueueHandle handle) throws JMSException {
        try {
            handle.close();
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public void close() throws JMSException {
        if (gate.isCallerInside()) throw new IllegalStateException("a message listener must not close its own session");
        gate.close();
        // A listener that is still running keeps the use of its session.
        gate.awaitDeparture();
        closed = true;
        try {
            // A connection that is closing on another thread must not drop the socket under the last acknowledgement.
            synchronized (queueManager) {
                queueManager.close();
            }
        } catch (MqException e) {
            throw Failures.of(e);
        } finally {
            connection.forget(this);
        }
    }

    void checkOpen() throws JMSException {
        if (closed) throw Failures.closed("session");
    }

    @Override
    public void acknowledge() throws JMSException {
        checkOpen();
        if (mode == CLIENT_ACKNOWLEDGE) endUnitOfWork(true);
    }

    @Override
    public void commit() throws JMSException {
        if (!getTransacted()) throw new IllegalStateException("only a transacted session can commit");
        endUnitOfWork(true);
    }

    @Override
    public void rollback() throws JMSException {
        if (!getTransacted()) throw new IllegalStateException("only a transacted session can roll back");
        endUnitOfWork(false);
    }

    @Override
    public void recover() throws JMSException {
        if (getTransacted()) throw new IllegalStateException("a transacted session cannot recover; roll it back");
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
    public boolean getTransacted() throws JMSException {
        return getAcknowledgeMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return mode;
    }

    @Override
    public Queue createQueue(String name) throws JMSException {
        checkOpen();
        return WaybillQueue.parse(name);
    }

    @Override
    public WaybillProducer createProducer(@Nullable Destination destination) throws JMSException {
        checkOpen();
        return new WaybillProducer(this, destination == null ? null : WaybillQueue.of(destination));
    }

    @Override
    public QueueSender createSender(Queue queue) throws JMSException {
        return createProducer(queue);
    }

    @Override
    public WaybillConsumer createConsumer(Destination destination) throws JMSException {
        return createConsumer(destination, null);
    }

    @Override
    public WaybillConsumer createConsumer(Destination destination, @Nullable String selector) throws JMSException {
        checkOpen();
        return new WaybillConsumer(this, WaybillQueue.of(destination), selector);
    }

    @Override
    public WaybillConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createConsumer(destination, selector);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createConsumer(queue);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue, String selector) throws JMSException {
        return createConsumer(queue, selector);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        checkOpen();
        return new WaybillBrowser(this, WaybillQueue.of(queue), selector);
    }

    @Override
    public Message createMessage() throws JMSException {
        checkOpen();
        return new WaybillMessage();
    }

    @Override
    public BytesMessage createBytesMessage() throws JMSException {
        checkOpen();
        return new WaybillBytesMessage();
    }

    @Override
    public MapMessage createMapMessage() throws JMSException {
        checkOpen();
        return new WaybillMapMessage();
    }

    @Override
    public StreamMessage createStreamMessage() throws JMSException {
        checkOpen();
        return new WaybillStreamMessage();
    }

    @Override
    public ObjectMessage createObjectMessage() throws JMSException {
        checkOpen();
        return new WaybillObjectMessage();
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) throws JMSException {
        ObjectMessage message = createObjectMessage();
        message.setObject(object);
        return message;
    }

    @Override
    public TextMessage createTextMessage() throws JMSException {
        checkOpen();
        return new WaybillTextMessage();
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) throws JMSException {
        TextMessage message = createTextMessage();
        message.setText(text);
        return message;
    }
}
