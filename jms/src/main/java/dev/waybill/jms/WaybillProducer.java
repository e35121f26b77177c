package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import org.jspecify.annotations.Nullable;

final class WaybillProducer implements QueueSender {
    private final WaybillSession session;

    // A producer has either a queue and its handle, or the handles of the queues that its sends have named.
    private final @Nullable WaybillQueue queue;
    private final @Nullable QueueHandle handle;
    private final @Nullable OutputHandles handles;

    private SendOptions options = SendOptions.DEFAULT;
    private boolean disableMessageId;
    private boolean disableTimestamp;
    private volatile boolean closed;

    WaybillProducer(WaybillSession session, @Nullable WaybillQueue queue) throws JMSException {
        this.session = session;
        this.queue = queue;
        this.handle = queue == null ? null : session.open(queue, Mqi.MQOO_OUTPUT, null);
        this.handles = queue == null ? new OutputHandles(session) : null;
    }

    @Override
    public void send(Message message) throws JMSException {
        send(message, options);
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        send(message, SendOptions.of(deliveryMode, priority, timeToLive));
    }

    @Override
    public void send(Destination to, Message message) throws JMSException {
        send(to, message, options);
    }

    @Override
    public void send(Destination to, Message message, int deliveryMode, int priority, long timeToLive)
            throws JMSException {
        send(to, message, SendOptions.of(deliveryMode, priority, timeToLive));
    }

    @Override
    public void send(Queue to, Message message) throws JMSException {
        send(to, message, options);
    }

    @Override
    public void send(Queue to, Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        send((Destination) to, message, deliveryMode, priority, timeToLive);
    }

    @Override
    public void send(Message message, CompletionListener listener) throws JMSException {
        throw Failures.noAsynchronousSend();
    }

    @Override
    public void send(Message message, int deliveryMode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        throw Failures.noAsynchronousSend();
    }

    @Override
    public void send(Destination to, Message message, CompletionListener listener) throws JMSException {
        throw Failures.noAsynchronousSend();
    }

    @Override
    public void send(
            Destination to,
            Message message,
            int deliveryMode,
            int priority,
            long timeToLive,
            CompletionListener listener)
            throws JMSException {
        throw Failures.noAsynchronousSend();
    }

    void send(Destination to, Message message, SendOptions how) throws JMSException {
        checkOpen();
        if (handles == null) throw new UnsupportedOperationException("this producer sends only to " + queue);
        put(handles.to(WaybillQueue.of(to)), to, message, how);
    }

    private void send(Message message, SendOptions how) throws JMSException {
        checkOpen();
        if (handle == null || queue == null)
            throw new UnsupportedOperationException("this producer has no destination, so each send must name one");
        put(handle, queue, message, how);
    }

    private void put(QueueHandle target, Destination to, @Nullable Message message, SendOptions how)
            throws JMSException {
        if (message == null) throw new MessageFormatException("the message is null");
        if (!(message instanceof WaybillMessage own)) {
            WaybillMessage copy = ForeignMessages.copy(message);
            put(target, to, copy, how);
            ForeignMessages.stamp(message, copy);
            return;
        }
        long now = System.currentTimeMillis();
        MessageBuilder builder =
                how.newMessage().msgId(session.connection.channel.newMsgId()).set(Field.JMS_TIMESTAMP, now);
        own.writeTo(builder);
        var wire = builder.build();
        own.headers().sent(to, wire, now);
        try {
            target.put(wire, session.putOptions(how.isPersistent()));
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public void close() throws JMSException {
        closed = true;
        if (handle != null) WaybillSession.close(handle);
        if (handles != null) handles.close();
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        checkOpen();
        return queue;
    }

    @Override
    public @Nullable Destination getDestination() throws JMSException {
        return getQueue();
    }

    @Override
    public void setDisableMessageID(boolean hint) throws JMSException {
        checkOpen();
        disableMessageId = hint;
    }

    @Override
    public boolean getDisableMessageID() throws JMSException {
        checkOpen();
        return disableMessageId;
    }

    @Override
    public void setDisableMessageTimestamp(boolean hint) throws JMSException {
        checkOpen();
        disableTimestamp = hint;
    }

    @Override
    public boolean getDisableMessageTimestamp() throws JMSException {
        checkOpen();
        return disableTimestamp;
    }

    @Override
    public void setDeliveryMode(int deliveryMode) throws JMSException {
        options = options().withDeliveryMode(deliveryMode);
    }

    @Override
    public int getDeliveryMode() throws JMSException {
        return options().deliveryMode();
    }

    @Override
    public void setPriority(int priority) throws JMSException {
        options = options().withPriority(priority);
    }

    @Override
    public int getPriority() throws JMSException {
        return options().priority();
    }

    @Override
    public void setTimeToLive(long timeToLive) throws JMSException {
        options = options().withTimeToLive(timeToLive);
    }

    @Override
    public long getTimeToLive() throws JMSException {
        return options().timeToLive();
    }

    @Override
    public void setDeliveryDelay(long deliveryDelay) throws JMSException {
        checkOpen();
        Failures.checkNoDelay(deliveryDelay);
    }

    @Override
    public long getDeliveryDelay() throws JMSException {
        checkOpen();
        return Message.DEFAULT_DELIVERY_DELAY;
    }

    private SendOptions options() throws JMSException {
        checkOpen();
        return options;
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) throw Failures.closed("producer");
    }
}
