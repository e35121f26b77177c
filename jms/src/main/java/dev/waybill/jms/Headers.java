package dev.waybill.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Persistence;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.util.Arrays;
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
        Long sentAt = message.get(Field.JMS_TIMESTAMP);
        headers.sent(destinationOf(message, source), message, sentAt == null ? message.putTimeMillis() : sentAt);
        headers.redelivered = delivery.redelivered();
        headers.type = message.get(Field.JMS_TYPE);
        headers.correlationId = message.correlationText();
        headers.replyTo = replyToOf(message, source, sentAt != null);
        return headers;
    }

    /** A subscription with wildcards has publications on many topics. */
    private static Destination destinationOf(dev.waybill.protocol.Message message, Source source) {
        WaybillDestination subscribed = source.destination();
        String topic = subscribed instanceof WaybillTopic ? message.get(Field.TOPIC) : null;
        return topic == null || topic.equals(subscribed.name)
                ? subscribed
                : WaybillTopic.named(topic, DestinationOptions.NONE);
    }

    private static @Nullable Destination replyToOf(
            dev.waybill.protocol.Message message, Source source, boolean fromJms) {
        String queue = message.get(Field.REPLY_TO_Q, "");
        String uri = message.get(Field.JMS_REPLY_TO);
        DestinationOptions options = DestinationOptions.NONE;
        if (uri != null) {
            try {
                WaybillDestination whole = WaybillDestination.ofUri(uri);
                if (whole instanceof WaybillTopic || queue.isEmpty()) return whole;
                options = whole.options;
            } catch (JMSException e) {
                Failures.log("A message's JMSReplyTo is malformed, so only its ReplyToQ is used", e);
            }
        } else if (!queue.isEmpty() && !fromJms && message.properties().isEmpty()) {
            // As in MQ, a sender that wrote nothing of Jakarta Messaging's gets a reply with nothing of it.
            options = DestinationOptions.PLAIN;
        }
        if (queue.isEmpty()) return null;
        String owner = message.get(Field.REPLY_TO_Q_MGR, "");
        return WaybillQueue.named(owner.equals(source.queueManager()) ? "" : owner, queue, options);
    }

    /** Sets the fields that a send decides. */
    void sent(Destination to, dev.waybill.protocol.Message message, long atMillis) {
        long lifetime = message.lifetimeMillis();
        destination = to;
        deliveryMode = message.persistence() == Persistence.NOT_PERSISTENT
                ? DeliveryMode.NON_PERSISTENT
                : DeliveryMode.PERSISTENT;
        priority =
                message.priority() < 0 ? Message.DEFAULT_PRIORITY : Math.min(message.priority(), Limits.MAX_PRIORITY);
        timestamp = atMillis;
        deliveryTime = atMillis + Math.min(message.delayMillis(), Long.MAX_VALUE - atMillis);
        expiration = lifetime < 0 ? 0 : atMillis + Math.min(lifetime, Long.MAX_VALUE - atMillis);
        msgId = message.msgId();
        messageId = null;
    }

    /** Writes the fields that the application decides, and returns whether they name a reply queue. */
    boolean writeTo(MessageBuilder builder, boolean plain) throws JMSException {
        if (correlId != null) builder.correlId(correlId);
        else if (correlationId != null && !plain) builder.correlationText(correlationId);
        else if (correlationId != null) builder.correlId(idOf(correlationId));
        if (type != null && !plain) builder.set(Field.JMS_TYPE, type);
        if (replyTo == null) return false;
        WaybillDestination to = WaybillDestination.of(replyTo);
        if (!plain && (to instanceof WaybillTopic || !to.options.isNone()))
            builder.set(Field.JMS_REPLY_TO, to.toString());
        if (!(to instanceof WaybillQueue queue)) return false;
        builder.set(Field.REPLY_TO_Q, queue.name);
        if (!queue.queueManager.isEmpty()) builder.set(Field.REPLY_TO_Q_MGR, queue.queueManager);
        return true;
    }

    /** {@code ID:} and hex digits is the id itself, and other text gives its first bytes. */
    static byte[] idOf(String text) {
        byte[] id = Ids.fromText(text);
        return id != null ? id : Arrays.copyOf(text.getBytes(UTF_8), Ids.LENGTH);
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
