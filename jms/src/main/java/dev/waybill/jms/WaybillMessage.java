package dev.waybill.jms;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import org.jspecify.annotations.Nullable;

/** A message with no body, and the base of those that have one. Received headers are decoded at their first use. */
class WaybillMessage extends MessageProperties {
    private @Nullable Delivery delivery;
    private @Nullable Source source;
    private @Nullable Headers headers;
    private boolean readOnly;

    final void received(Delivery delivery, Source source) {
        this.delivery = delivery;
        this.source = source;
        readOnly = true;
        readPropertiesFrom(delivery);
    }

    /** Adds all that the application has set. */
    final void writeTo(MessageBuilder builder, DestinationOptions to) throws JMSException {
        boolean hasReplyQueue = headers().writeTo(builder, to.plain());
        Descriptor descriptor = writeProperties(builder, to);
        descriptor.writeTo(builder, hasReplyQueue);
        writeBody(builder, descriptor);
    }

    final Headers headers() {
        if (headers == null)
            headers = delivery == null || source == null ? new Headers() : Headers.of(delivery, source);
        return headers;
    }

    void writeBody(MessageBuilder builder, Descriptor descriptor) throws JMSException {
        descriptor.markBody(builder, JmsBody.NONE);
    }

    /** What {@link #getBody} returns. */
    @Nullable
    Object body() throws JMSException {
        return null;
    }

    @Nullable
    Object bodyFor(Class<?> type) throws JMSException {
        return body();
    }

    final boolean isReadOnly() {
        return readOnly;
    }

    final void makeReadOnly() {
        readOnly = true;
    }

    final void checkWritable() throws JMSException {
        if (readOnly) throw new MessageNotWriteableException("the body is read-only until clearBody");
    }

    final void checkReadable() throws JMSException {
        if (!readOnly) throw new MessageNotReadableException("the body is write-only until reset");
    }

    @Override
    public void clearBody() {
        readOnly = false;
    }

    @Override
    public final <T> @Nullable T getBody(Class<T> type) throws JMSException {
        Object body = bodyFor(type);
        if (body == null || type.isInstance(body)) return type.cast(body);
        throw new MessageFormatException(
                "the body is a " + body.getClass().getTypeName() + ", not a " + type.getTypeName());
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface has the raw type.
    public final boolean isBodyAssignableTo(Class type) {
        try {
            Object body = bodyFor(type);
            return body == null || type.isInstance(body);
        } catch (JMSException unreadable) {
            return false;
        }
    }

    @Override
    public final void acknowledge() throws JMSException {
        if (source != null) source.session().acknowledge();
    }

    @Override
    public final @Nullable String getJMSMessageID() {
        return headers().messageId();
    }

    @Override
    public final void setJMSMessageID(@Nullable String id) {
        headers().messageId(id);
    }

    @Override
    public final long getJMSTimestamp() {
        return headers().timestamp;
    }

    @Override
    public final void setJMSTimestamp(long timestamp) {
        headers().timestamp = timestamp;
    }

    @Override
    public final byte @Nullable [] getJMSCorrelationIDAsBytes() {
        return headers().correlId();
    }

    @Override
    public final void setJMSCorrelationIDAsBytes(byte @Nullable [] id) throws JMSException {
        headers().correlId(id);
    }

    @Override
    public final @Nullable String getJMSCorrelationID() {
        return headers().correlationId();
    }

    @Override
    public final void setJMSCorrelationID(@Nullable String id) {
        headers().correlationId(id);
    }

    @Override
    public final @Nullable Destination getJMSReplyTo() {
        return headers().replyTo;
    }

    @Override
    public final void setJMSReplyTo(@Nullable Destination replyTo) {
        headers().replyTo = replyTo;
    }

    @Override
    public final @Nullable Destination getJMSDestination() {
        return headers().destination;
    }

    @Override
    public final void setJMSDestination(@Nullable Destination destination) {
        headers().destination = destination;
    }

    @Override
    public final int getJMSDeliveryMode() {
        return headers().deliveryMode;
    }

    @Override
    public final void setJMSDeliveryMode(int deliveryMode) {
        headers().deliveryMode = deliveryMode;
    }

    @Override
    public final boolean getJMSRedelivered() {
        return headers().redelivered;
    }

    @Override
    public final void setJMSRedelivered(boolean redelivered) {
        headers().redelivered = redelivered;
    }

    @Override
    public final @Nullable String getJMSType() {
        return headers().type;
    }

    @Override
    public final void setJMSType(@Nullable String type) {
        headers().type = type;
    }

    @Override
    public final long getJMSExpiration() {
        return headers().expiration;
    }

    @Override
    public final void setJMSExpiration(long expiration) {
        headers().expiration = expiration;
    }

    @Override
    public final long getJMSDeliveryTime() {
        return headers().deliveryTime;
    }

    @Override
    public final void setJMSDeliveryTime(long deliveryTime) {
        headers().deliveryTime = deliveryTime;
    }

    @Override
    public final int getJMSPriority() {
        return headers().priority;
    }

    @Override
    public final void setJMSPriority(int priority) {
        headers().priority = priority;
    }

    /** Leaves out the body and the properties' values, so that it is safe to log. */
    @Override
    public final String toString() {
        return getClass().getSimpleName() + "[" + getJMSMessageID() + " to " + getJMSDestination() + "]";
    }
}
