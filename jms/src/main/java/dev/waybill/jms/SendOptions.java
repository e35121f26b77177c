package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** The options of a send, checked. A time to live of 0 means that the message never expires. */
record SendOptions(int deliveryMode, int priority, long timeToLive) {
    static final SendOptions DEFAULT =
            new SendOptions(Message.DEFAULT_DELIVERY_MODE, Message.DEFAULT_PRIORITY, Message.DEFAULT_TIME_TO_LIVE);

    static SendOptions of(int deliveryMode, int priority, long timeToLive) throws JMSException {
        if (deliveryMode != DeliveryMode.PERSISTENT && deliveryMode != DeliveryMode.NON_PERSISTENT) {
            throw new JMSException("the delivery mode must be PERSISTENT or NON_PERSISTENT, not " + deliveryMode);
        }
        if (priority < 0 || priority > Limits.MAX_PRIORITY) {
            throw Failures.of(new MqException(Reason.PRIORITY_ERROR.because(
                    "the priority must be from 0 to " + Limits.MAX_PRIORITY + ", not " + priority)));
        }
        if (timeToLive < 0) {
            throw Failures.of(new MqException(
                    Reason.EXPIRY_ERROR.because("the time to live must not be negative, and is " + timeToLive)));
        }
        return new SendOptions(deliveryMode, priority, timeToLive);
    }

    SendOptions withDeliveryMode(int changed) throws JMSException {
        return of(changed, priority, timeToLive);
    }

    SendOptions withPriority(int changed) throws JMSException {
        return of(deliveryMode, changed, timeToLive);
    }

    SendOptions withTimeToLive(long changed) throws JMSException {
        return of(deliveryMode, priority, changed);
    }

    boolean isPersistent() {
        return deliveryMode == DeliveryMode.PERSISTENT;
    }

    MessageBuilder newMessage() {
        return dev.waybill.protocol.Message.builder()
                .priority(priority)
                .persistence(isPersistent() ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT)
                .lifetimeMillis(timeToLive == 0 ? Mqi.MQEI_UNLIMITED : timeToLive);
    }
}
