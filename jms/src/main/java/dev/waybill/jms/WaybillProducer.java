package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.Target;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

final class WaybillProducer extends ProducerMethods {
    private final WaybillSession session;

    // A producer has either a destination and its handle, or the handles of those that its sends have named.
    private final @Nullable WaybillDestination destination;
    private final @Nullable OutputHandles handles;
    private @Nullable Target handle;

    private volatile boolean closed;

    WaybillProducer(WaybillSession session, @Nullable WaybillDestination destination) throws JMSException {
        this.session = session;
        this.destination = destination;
        this.handle = destination == null ? null : destination.openForOutput(session);
        this.handles = destination == null ? new OutputHandles(session) : null;
    }

    @Override
    void put(Destination to, Message message, SendOptions how, @Nullable CompletionListener listener)
            throws JMSException {
        checkOpen();
        if (handles == null) throw new UnsupportedOperationException("this producer sends only to " + destination);
        WaybillDestination own = WaybillDestination.of(to);
        try {
            put(handles.to(own), own, to, message, how, listener);
        } catch (MqException e) {
            // The refusal may be an earlier send's, to any of them.
            if (Failures.isMissingQueue(e)) handles.close();
            throw Failures.of(e);
        }
    }

    @Override
    void put(Message message, SendOptions how, @Nullable CompletionListener listener) throws JMSException {
        checkOpen();
        if (destination == null)
            throw new UnsupportedOperationException("this producer has no destination, so each send must name one");
        if (handle == null) handle = destination.openForOutput(session);
        Target target = handle;
        try {
            put(target, destination, destination, message, how, listener);
        } catch (MqException e) {
            if (Failures.isMissingQueue(e)) {
                // The queue may come back, as a temporary one does after a reconnection.
                handle = null;
                WaybillSession.close(target);
            }
            throw Failures.of(e);
        }
    }

    private void put(
            Target target,
            WaybillDestination to,
            Destination asGiven,
            @Nullable Message message,
            SendOptions asked,
            @Nullable CompletionListener listener)
            throws JMSException, MqException {
        if (message == null) throw new MessageFormatException("the message is null");
        session.checkMayWork();
        WaybillMessage own = message instanceof WaybillMessage ours ? ours : ForeignMessages.copy(message);
        SendOptions how = asked.overriddenBy(to.options);
        long now = System.currentTimeMillis();
        MessageBuilder builder = how.newMessage().msgId(session.connection.channel.newMsgId());
        if (to.options.plain()) builder.set(Field.JMS_PLAIN, true);
        else builder.set(Field.JMS_TIMESTAMP, now);
        int options = session.putOptions(how.mayBePersistent());
        if (to instanceof WaybillTopic) {
            builder.set(Field.TOPIC, to.name);
            if (own.asksToBeRetained()) options |= Mqi.MQPMO_RETAIN;
        }
        own.writeTo(builder, to.options);
        var wire = builder.build();
        own.headers().sent(asGiven, wire, now);
        if (!(message instanceof WaybillMessage)) ForeignMessages.stamp(message, own);
        if (listener != null && (options & Mqi.MQPMO_ASYNC_RESPONSE) == 0) {
            session.completions().add(session.outgoing().add(to, wire, options), message, listener);
            return;
        }
        session.awaitOutgoing();
        target.put(wire, options);
        if (listener != null) session.completions().add(null, message, listener);
    }

    @Override
    public void close() throws JMSException {
        session.awaitCompletions();
        closed = true;
        if (handle != null) WaybillSession.close(handle);
        if (handles != null) handles.close();
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        checkOpen();
        return destination == null ? null : Failures.as(Queue.class, destination);
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        checkOpen();
        return destination == null ? null : Failures.as(Topic.class, destination);
    }

    @Override
    public @Nullable Destination getDestination() throws JMSException {
        checkOpen();
        return destination;
    }

    @Override
    void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) throw Failures.closed("producer");
    }
}
