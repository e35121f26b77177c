package dev.waybill.jms;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.QueueSession;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import org.jspecify.annotations.Nullable;

/** The methods of a session that Waybill refuses. */
abstract class QueuesOnlySession implements QueueSession {
    @Override
    public final Topic createTopic(String name) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final TemporaryTopic createTemporaryTopic() throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final MessageConsumer createSharedConsumer(Topic topic, String name, String selector) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final TopicSubscriber createDurableSubscriber(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final MessageConsumer createDurableConsumer(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final MessageConsumer createSharedDurableConsumer(Topic topic, String name, String selector)
            throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final void unsubscribe(String name) throws JMSException {
        throw Failures.noTopics();
    }

    @Override
    public final TemporaryQueue createTemporaryQueue() throws JMSException {
        throw Failures.unsupported("temporary queues");
    }

    @Override
    public final @Nullable MessageListener getMessageListener() {
        return null;
    }

    @Override
    public final void setMessageListener(MessageListener listener) throws JMSException {
        throw noConnectionConsumers();
    }

    @Override
    public final void run() {
        throw Failures.unchecked(noConnectionConsumers());
    }

    static JMSException noConnectionConsumers() {
        return Failures.unsupported("connection consumers and their session listeners");
    }
}
