package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Mqi;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

final class WaybillConsumer implements QueueReceiver, TopicSubscriber {
    private final WaybillSession session;
    private final Feed feed;
    private final Source source;
    private final BooleanSupplier cancelled;
    private volatile Receiver receiver;
    private volatile @Nullable MessageListener listener;
    private volatile boolean closed;

    private WaybillConsumer(WaybillSession session, Feed feed) throws JMSException {
        this.session = session;
        this.feed = feed;
        this.source = session.source(feed.destination());
        this.cancelled = () -> closed;
        this.receiver = feed.receiver(session);
    }

    static WaybillConsumer open(WaybillSession session, Feed feed) throws JMSException {
        boolean temporary = feed.destination().isTemporary();
        if (temporary) session.connection.holdings().addConsumer(feed.destination());
        try {
            WaybillConsumer consumer = new WaybillConsumer(session, feed);
            if (temporary || session.mayLinger()) session.closedFirst().add(consumer);
            return consumer;
        } catch (JMSException e) {
            if (temporary) session.connection.holdings().removeConsumer(feed.destination());
            throw e;
        }
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return Failures.as(Queue.class, feed.destination());
    }

    @Override
    public Topic getTopic() throws JMSException {
        checkOpen();
        return Failures.as(Topic.class, feed.destination());
    }

    @Override
    public boolean getNoLocal() throws JMSException {
        checkOpen();
        return feed.noLocal();
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return feed.selector();
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkOpen();
        try {
            session.takeRefused(null);
        } catch (MqException e) {
            throw Failures.of(e);
        }
        this.listener = listener;
        session.listeners.set(receiver, this, listener);
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return receive(0);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) throws JMSException {
        return receive(nanos(timeoutMillis), null);
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return receive(0, null);
    }

    @Override
    public void close() throws JMSException {
        if (closed) return;
        closed = true;
        if (listener != null) session.listeners.set(receiver, this, null);
        session.gate.awaitDeparture();
        boolean temporary = feed.destination().isTemporary();
        if ((temporary || session.mayLinger()) && session.closedFirst().remove(this) && temporary)
            session.connection.holdings().removeConsumer(feed.destination());
        try (Receiver last = receiver) {
            if (!session.gate.isClosed()) session.takeRefused(null);
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    Source source() {
        return source;
    }

    /** After a reconnection, a temporary queue may be made again later than its consumers are. Returns whether this was one. */
    boolean reopensAfter(MqException failure) throws JMSException {
        if (closed || !(feed.destination() instanceof TemporaryQueue) || !Failures.isMissingQueue(failure))
            return false;
        // The failure may be another consumer's, or an earlier send's.
        if (!failure.outcome().detail().contains(feed.destination().name)) return false;
        Receiver dead = receiver;
        try {
            session.connection.holdings().awaitRemaking(feed.destination());
            receiver = feed.receiver(session);
            if (listener != null) {
                session.listeners.set(receiver, this, listener);
                session.listeners.set(dead, this, null);
            }
            dead.close();
            return true;
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    /** To the specification a timeout of 0 never ends. */
    static long nanos(long timeoutMillis) {
        return timeoutMillis == 0 ? DeliveryGate.FOREVER : TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    }

    /** With a {@code bodyType}, a message whose body is not of that type is refused before it is acknowledged. */
    @Nullable
    WaybillMessage receive(long timeoutNanos, @Nullable Class<?> bodyType) throws JMSException {
        checkOpen();
        session.checkMayWork();
        DeliveryGate gate = session.gate;
        if (!session.listeners.isEmpty() && !gate.isCallerInside()) {
            throw new IllegalStateException("a session that has a message listener cannot also be used to receive");
        }
        boolean forever = timeoutNanos == DeliveryGate.FOREVER;
        long start = forever ? 0 : System.nanoTime();
        for (long left = timeoutNanos; gate.enter(left, cancelled); ) {
            try {
                Delivery delivery = session.takeRefused(this);
                if (delivery == null) delivery = receiver.receive(forever ? Mqi.MQWI_UNLIMITED : millisAtLeast(left));
                if (delivery != null) return consume(delivery, bodyType);
            } catch (MqException e) {
                if (reopensAfter(e)) continue;
                throw Failures.of(e);
            } finally {
                gate.leave();
            }
            if (!forever) left = timeoutNanos - (System.nanoTime() - start);
            if (Thread.currentThread().isInterrupted() || (!gate.mayHaveBeenWoken() && left <= 0)) break;
        }
        if (closed) return null;
        session.connection.checkNotLost();
        if (Thread.currentThread().isInterrupted()) throw new JMSException("the receive was interrupted");
        return null;
    }

    private WaybillMessage consume(Delivery delivery, @Nullable Class<?> bodyType) throws MqException, JMSException {
        WaybillMessage message = BodyKind.wrap(delivery, source);
        try {
            // Its XA branch may have timed out during the wait.
            session.checkMayWork();
        } catch (JMSException abandoned) {
            session.notConsumed();
            throw abandoned;
        }
        if (bodyType != null) checkBody(message, delivery, bodyType);
        session.consumed();
        return message;
    }

    private void checkBody(WaybillMessage message, Delivery delivery, Class<?> type) throws MqException, JMSException {
        try {
            if (message.getClass() == WaybillMessage.class) throw new MessageFormatException("the message has no body");
            var _ = message.getBody(type);
        } catch (JMSException refusal) {
            session.refuse(this, delivery);
            throw refusal;
        }
    }

    private static long millisAtLeast(long nanos) {
        return nanos <= 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(nanos - 1) + 1;
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) throw Failures.closed("consumer");
    }
}
