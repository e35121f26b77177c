package dev.waybill.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import org.jspecify.annotations.Nullable;

/** A message's header fields, and their mapping to the message descriptor. */
final class Headers {
    @Nullable
    Destination destination;

    @Nullable
    Destination replyTo;

    @Nullable
    String type;

    int deliveryMode = Message.DEFAULT_DELIVERY_MODE;
    int priority = Message.DEFAULT_PRIORITY;
    long timestamp;
    long expiration;
    long deliveryTime;
    boolean redelivered;

    // Each id is kept in the form in which it was given, and the other is made only if it is asked for.
    private @Nullable String messageId;
    private byte @Nullable [] msgId;
    private @Nullable String correlationId;
    private byte @Nullable [] correlId;

    static Headers of(Delivery delivery, Source source) {
        var message = delivery.message();
        Headers headers = new Headers();
        headers.sent(source.queue(), message, message.timestampMillis());
        headers.redelivered = delivery.redelivered();
        headers.type = message.get(Field.JMS_TYPE);
        headers.correlationId = message.correlationText();
        String replyTo = message.get(Field.REPLY_TO_Q);
        if (replyTo != null && !replyTo.isEmpty()) {
            String owner = message.get(Field.REPLY_TO_Q_MGR);
            headers.replyTo =
                    new WaybillQueue(owner == null || owner.equals(source.queueManager()) ? "" : owner, replyTo);
        }
        return headers;
    }

    /** Sets the fields that a send decides. */
    void sent(Destination to, dev.waybill.protocol.Message message, long atMillis) {
        long lifetime = message.lifetimeMillis();
        destination = to;
        deliveryMode = message.isPersistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
        priority = Math.min(message.priority(), Limits.MAX_PRIORITY);
        timestamp = atMillis;
        deliveryTime = atMillis;
        expiration = lifetime < 0 ? 0 : atMillis + Math.min(lifetime, Long.MAX_VALUE - atMillis);
        msgId = message.msgId();
        messageId = null;
    }

    /** Writes the fields that the application decides. */
    void writeTo(MessageBuilder builder) throws JMSException {
        if (correlId != null) builder.correlId(correlId);
        else if (correlationId != null) builder.correlationText(correlationId);
        if (type != null) builder.set(Field.JMS_TYPE, type);
        if (replyTo != null) {
            WaybillQueue queue = WaybillQueue.of(replyTo);
            builder.set(Field.MSG_TYPE, Mqi.MQMT_REQUEST).set(Field.REPLY_TO_Q, queue.name());
            if (!queue.queueManager().isEmpty()) builder.set(Field.REPLY_TO_Q_MGR, queue.queueManager());
        }
    }

    @Nullable
    String messageId() {
        if (messageId == null && msgId != null) messageId = Ids.toText(msgId);
        return messageId;
    }

    void messageId(@Nullable String text) {
        messageId = text;
        msgId = null;
    }

    @Nullable
    String correlationId() {
        return correlId == null ? correlationId : Ids.toText(Ids.padded(correlId));
    }

    void correlationId(@Nullable String text) {
        correlationId = text;
        correlId = null;
    }

    byte @Nullable [] correlId() {
        if (correlId != null) return correlId.clone();
        if (correlationId == null) return null;
        byte[] id = Ids.fromText(correlationId);
        return id != null ? id : correlationId.getBytes(UTF_8);
    }

    void correlId(byte @Nullable [] id) throws JMSException {
        if (id != null && id.length > Ids.LENGTH) {
            throw new MessageFormatException("a CorrelId has at most " + Ids.LENGTH + " bytes, not " + id.length);
        }
        correlId = id == null ? null : id.clone();
        correlationId = null;
    }
}
