package dev.waybill.jms;

import dev.waybill.client.MqException;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueReceiver;
import jakarta.jms.QueueSender;
import jakarta.jms.QueueSession;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import org.jspecify.annotations.Nullable;

/** The part of a session that makes destinations, producers, consumers and browsers, as far as its domain allows. */
abstract class EndpointFactory extends MessageFactory implements QueueSession, TopicSession {
    private final Domain domain;

    EndpointFactory(Domain domain) {
        this.domain = domain;
    }

    /** This session, if it is open. */
    abstract WaybillSession session() throws JMSException;

    private WaybillSession forQueues() throws JMSException {
        domain.checkQueues();
        return session();
    }

    private WaybillSession forTopics() throws JMSException {
        domain.checkTopics();
        return session();
    }

    @Override
    public final Queue createQueue(String name) throws JMSException {
        forQueues();
        return WaybillQueue.parse(name);
    }

    @Override
    public final Topic createTopic(String name) throws JMSException {
        forTopics();
        return WaybillTopic.parse(name);
    }

    @Override
    public final TemporaryQueue createTemporaryQueue() throws JMSException {
        return forQueues().connection.holdings().newQueue();
    }

    @Override
    public final TemporaryTopic createTemporaryTopic() throws JMSException {
        return forTopics().connection.holdings().newTopic();
    }

    @Override
    public final WaybillProducer createProducer(@Nullable Destination destination) throws JMSException {
        return new WaybillProducer(session(), destination == null ? null : WaybillDestination.of(destination));
    }

    @Override
    public final QueueSender createSender(Queue queue) throws JMSException {
        return createProducer(queue);
    }

    @Override
    public final TopicPublisher createPublisher(Topic topic) throws JMSException {
        return createProducer(topic);
    }

    @Override
    public final WaybillConsumer createConsumer(Destination destination) throws JMSException {
        return createConsumer(destination, null);
    }

    @Override
    public final WaybillConsumer createConsumer(Destination destination, @Nullable String selector)
            throws JMSException {
        return createConsumer(destination, selector, false);
    }

    @Override
    public final WaybillConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return WaybillConsumer.open(session(), Feed.of(destination, selector, noLocal));
    }

    @Override
    public final QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createConsumer(queue);
    }

    @Override
    public final QueueReceiver createReceiver(Queue queue, String selector) throws JMSException {
        return createConsumer(queue, selector);
    }

    @Override
    public final TopicSubscriber createSubscriber(Topic topic) throws JMSException {
        return createConsumer(topic);
    }

    @Override
    public final TopicSubscriber createSubscriber(Topic topic, String selector, boolean noLocal) throws JMSException {
        return createConsumer(topic, selector, noLocal);
    }

    @Override
    public final TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        return createDurableConsumer(topic, name, null, false);
    }

    @Override
    public final TopicSubscriber createDurableSubscriber(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        return createDurableConsumer(topic, name, selector, noLocal);
    }

    @Override
    public final MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        return createDurableSubscriber(topic, name);
    }

    @Override
    public final WaybillConsumer createDurableConsumer(
            Topic topic, String name, @Nullable String selector, boolean noLocal) throws JMSException {
        return WaybillConsumer.open(forTopics(), Feed.named(topic, name, selector, noLocal, Feed.DURABLE));
    }

    @Override
    public final MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    public final WaybillConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        return WaybillConsumer.open(forTopics(), Feed.named(topic, name, selector, false, Feed.SHARED));
    }

    @Override
    public final MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public final WaybillConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        return WaybillConsumer.open(forTopics(), Feed.named(topic, name, selector, false, Feed.SHARED | Feed.DURABLE));
    }

    @Override
    public final void unsubscribe(String name) throws JMSException {
        WaybillSession session = forTopics();
        String subscription = Feed.nameOfSubscription(session.connection.confirmedClientId(), name, true);
        try {
            session.awaitAcknowledgements();
            session.queueManager.unsubscribe(subscription);
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    public final QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public final QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        return new WaybillBrowser(forQueues(), (WaybillQueue) WaybillDestination.of(queue), selector);
    }
}
