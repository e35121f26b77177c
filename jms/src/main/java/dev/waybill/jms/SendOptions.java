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
record SendOptions(int deliveryMode, int priority, long timeToLive, long delay) {
    static final SendOptions DEFAULT = new SendOptions(
            Message.DEFAULT_DELIVERY_MODE,
            Message.DEFAULT_PRIORITY,
            Message.DEFAULT_TIME_TO_LIVE,
            Message.DEFAULT_DELIVERY_DELAY);

    SendOptions with(int deliveryMode, int priority, long timeToLive) throws JMSException {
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
        return new SendOptions(deliveryMode, priority, timeToLive, delay);
    }

    SendOptions withDeliveryMode(int changed) throws JMSException {
        return with(changed, priority, timeToLive);
    }

    SendOptions withPriority(int changed) throws JMSException {
        return with(deliveryMode, changed, timeToLive);
    }

    SendOptions withTimeToLive(long changed) throws JMSException {
        return with(deliveryMode, priority, changed);
    }

    SendOptions withDelay(long changed) throws JMSException {
        if (changed < 0) throw new JMSException("the delivery delay must not be negative, and is " + changed);
        return new SendOptions(deliveryMode, priority, timeToLive, changed);
    }

    /** The result may leave its delivery mode and priority to the queue. */
    SendOptions overriddenBy(DestinationOptions to) {
        if (to.isNone()) return this;
        return new SendOptions(
                to.persistence() == DestinationOptions.UNSET ? deliveryMode : to.persistence(),
                to.priority() == DestinationOptions.UNSET ? priority : to.priority(),
                to.expiry() == DestinationOptions.UNSET ? timeToLive : to.expiry(),
                delay);
    }

    boolean mayBePersistent() {
        return deliveryMode != DeliveryMode.NON_PERSISTENT;
    }

    MessageBuilder newMessage() {
        return dev.waybill.protocol.Message.builder()
                .priority(priority)
                .persistence(
                        switch (deliveryMode) {
                            case DestinationOptions.AS_QUEUE -> Persistence.AS_Q_DEF;
                            case DeliveryMode.PERSISTENT -> Persistence.PERSISTENT;
                            default -> Persistence.NOT_PERSISTENT;
                        })
                .lifetimeMillis(timeToLive == 0 ? Mqi.MQEI_UNLIMITED : timeToLive)
                .delayMillis(delay);
    }
}
