package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.JmsNames;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation.Subscribe;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/**
 * What a consumer reads: a queue, or a subscription to a topic.
 *
 * @param name the application's name for the subscription, or empty
 * @param options {@link Mqi#MQSO_DURABLE} and {@link Subscribe#SHARED}
 */
record Feed(WaybillDestination destination, @Nullable String selector, boolean noLocal, String name, int options) {
    static final int DURABLE = Mqi.MQSO_DURABLE;
    static final int SHARED = Subscribe.SHARED;

    Feed {
        if (selector != null && selector.isBlank()) selector = null;
    }

    static Feed of(@Nullable Destination destination, @Nullable String selector, boolean noLocal) throws JMSException {
        return new Feed(WaybillDestination.of(destination), selector, noLocal, "", 0);
    }

    static Feed named(
            @Nullable Topic topic, @Nullable String name, @Nullable String selector, boolean noLocal, int options)
            throws JMSException {
        WaybillTopic own = topic instanceof WaybillTopic ours
                ? ours
                : WaybillTopic.parse(topic == null ? null : topic.getTopicName());
        if (own.isTemporary() && (options & DURABLE) != 0)
            throw new InvalidDestinationException("a durable subscription would outlast " + own);
        return new Feed(own, selector, noLocal, checked(name), options);
    }

    static String nameOfSubscription(@Nullable String clientId, @Nullable String name, boolean durable)
            throws JMSException {
        return JmsNames.ofSubscription(clientId, checked(name), durable);
    }

    private static String checked(@Nullable String name) throws JMSException {
        if (name == null || name.isEmpty())
            throw new InvalidDestinationException("the subscription's name is null or empty");
        return name;
    }

    Receiver receiver(WaybillSession session) throws JMSException {
        QueueManager conversation = session.queueManager;
        try {
            return destination instanceof WaybillQueue queue
                    ? conversation.receiver(queue.address(), selector)
                    : conversation.receiver(subscribe(session));
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    QueueHandle subscribe(WaybillSession session) throws JMSException, MqException {
        String clientId = name.isEmpty() ? null : session.connection.confirmedClientId();
        if (options == DURABLE && clientId == null)
            throw new IllegalStateException("an unshared durable subscription needs a client id; set one first");
        return session.queueManager.subscribe(Subscribe.to(dev.waybill.protocol.Topic.of(destination.name))
                .named(name.isEmpty() ? "" : nameOfSubscription(clientId, name, (options & DURABLE) != 0))
                .withOptions(Mqi.MQSO_CREATE | Mqi.MQSO_RESUME | Mqi.MQSO_ALTER | options)
                .selecting(selector == null ? "" : selector)
                .exceptFrom(noLocal ? session.connection.publisher() : ""));
    }
}
