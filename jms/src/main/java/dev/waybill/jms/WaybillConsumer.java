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
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

final class WaybillConsumer implements QueueReceiver {
    private final WaybillSession session;
    private final Source source;
    private final Receiver receiver;
    private final @Nullable String selector;
    private final BooleanSupplier cancelled;
    private volatile @Nullable MessageListener listener;
    private volatile boolean closed;

    WaybillConsumer(WaybillSession session, WaybillQueue queue, @Nullable String selector) throws JMSException {
        this.session = session;
        this.source = session.source(queue);
        this.selector = selector == null || selector.isBlank() ? null : selector;
        this.cancelled = () -> closed;
        try {
            receiver = session.queueManager.receiver(queue.nameOn(session.queueManager), selector);
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return source.queue();
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return selector;
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkOpen();
        this.listener = listener;
        session.listeners.set(receiver, source, listener);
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
        if (listener != null) session.listeners.set(receiver, source, null);
        session.gate.awaitDeparture();
        try {
            receiver.close();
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
        DeliveryGate gate = session.gate;
        if (!session.listeners.isEmpty() && !gate.isCallerInside()) {
            throw new IllegalStateException("a session that has a message listener cannot also be used to receive");
        }
        boolean forever = timeoutNanos == DeliveryGate.FOREVER;
        long start = forever ? 0 : System.nanoTime();
        for (long left = timeoutNanos; gate.enter(left, cancelled); ) {
            try {
                Delivery delivery = receiver.receive(forever ? Mqi.MQWI_UNLIMITED : millisAtLeast(left));
                if (delivery != null) return consume(delivery, bodyType);
            } catch (MqException e) {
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
        if (bodyType != null) checkBody(message, bodyType);
        session.consumed();
        return message;
    }

    private void checkBody(WaybillMessage message, Class<?> type) throws MqException, JMSException {
        try {
            if (message.getClass() == WaybillMessage.class) throw new MessageFormatException("the message has no body");
            var unused = message.getBody(type);
        } catch (JMSException refusal) {
            session.notConsumed();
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
