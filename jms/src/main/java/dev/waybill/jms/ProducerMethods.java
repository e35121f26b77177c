package dev.waybill.jms;

import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import org.jspecify.annotations.Nullable;

/** The many forms of send and publish, each brought to one of two, and the options that they default to. */
abstract class ProducerMethods implements QueueSender, TopicPublisher {
    private SendOptions options = SendOptions.DEFAULT;
    private boolean disableMessageId;
    private boolean disableTimestamp;

    abstract void checkOpen() throws JMSException;

    /** Sends to the producer's own destination. With a listener, the send is asynchronous. */
    abstract void put(Message message, SendOptions how, @Nullable CompletionListener listener) throws JMSException;

    abstract void put(Destination to, Message message, SendOptions how, @Nullable CompletionListener listener)
            throws JMSException;

    @Override
    public final void send(Message message) throws JMSException {
        put(message, options, null);
    }

    @Override
    public final void send(Message message, int mode, int priority, long timeToLive) throws JMSException {
        put(message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public final void send(Destination to, Message message) throws JMSException {
        put(to, message, options, null);
    }

    @Override
    public final void send(Destination to, Message message, int mode, int priority, long timeToLive)
            throws JMSException {
        put(to, message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public final void send(Queue to, Message message) throws JMSException {
        put(to, message, options, null);
    }

    @Override
    public final void send(Queue to, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send((Destination) to, message, mode, priority, timeToLive);
    }

    @Override
    public final void publish(Message message) throws JMSException {
        send(message);
    }

    @Override
    public final void publish(Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(message, mode, priority, timeToLive);
    }

    @Override
    public final void publish(Topic to, Message message) throws JMSException {
        send(to, message);
    }

    @Override
    public final void publish(Topic to, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(to, message, mode, priority, timeToLive);
    }

    @Override
    public final void send(Message message, CompletionListener listener) throws JMSException {
        put(message, options, given(listener));
    }

    @Override
    public final void send(Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        put(message, options.with(mode, priority, timeToLive), given(listener));
    }

    @Override
    public final void send(Destination to, Message message, CompletionListener listener) throws JMSException {
        put(to, message, options, given(listener));
    }

    @Override
    public final void send(
            Destination to, Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        put(to, message, options.with(mode, priority, timeToLive), given(listener));
    }

    @Override
    public final void setDisableMessageID(boolean hint) throws JMSException {
        checkOpen();
        disableMessageId = hint;
    }

    @Override
    public final boolean getDisableMessageID() throws JMSException {
        checkOpen();
        return disableMessageId;
    }

    @Override
    public final void setDisableMessageTimestamp(boolean hint) throws JMSException {
        checkOpen();
        disableTimestamp = hint;
    }

    @Override
    public final boolean getDisableMessageTimestamp() throws JMSException {
        checkOpen();
        return disableTimestamp;
    }

    @Override
    public final void setDeliveryMode(int deliveryMode) throws JMSException {
        options = options().withDeliveryMode(deliveryMode);
    }

    @Override
    public final int getDeliveryMode() throws JMSException {
        return options().deliveryMode();
    }

    @Override
    public final void setPriority(int priority) throws JMSException {
        options = options().withPriority(priority);
    }

    @Override
    public final int getPriority() throws JMSException {
        return options().priority();
    }

    @Override
    public final void setTimeToLive(long timeToLive) throws JMSException {
        options = options().withTimeToLive(timeToLive);
    }

    @Override
    public final long getTimeToLive() throws JMSException {
        return options().timeToLive();
    }

    @Override
    public final void setDeliveryDelay(long deliveryDelay) throws JMSException {
        options = options().withDelay(deliveryDelay);
    }

    @Override
    public final long getDeliveryDelay() throws JMSException {
        return options().delay();
    }

    private SendOptions options() throws JMSException {
        checkOpen();
        return options;
    }

    private static CompletionListener given(@Nullable CompletionListener listener) {
        if (listener == null) throw new IllegalArgumentException("the completion listener is null");
        return listener;
    }
}
