package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.jms.WaybillConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ConnectionsAndDomainsTest extends JmsFixture {
    @Test
    void aClientIdIsOneConnectionsUntilThatCloses() throws Exception {
        try (Connection second = factory.createConnection()) {
            try (Connection first = connectAs("only")) {
                assertThat(first.getClientID()).isEqualTo("only");
                assertThatThrownBy(() -> second.setClientID("only")).isInstanceOf(InvalidClientIDException.class);
            }
            second.setClientID("only");
            assertIllegal(() -> second.setClientID("other"), () -> connection.setClientID("late"));
        }
    }

    @Test
    void aFactorysClientIdCannotBeChangedOrShared() throws Exception {
        var configured = new WaybillConnectionFactory(queueManager.url());
        configured.setClientID("configured");
        try (Connection first = configured.createConnection()) {
            assertThat(first.getClientID()).isEqualTo("configured");
            assertIllegal(() -> first.setClientID("other"));
            assertThatThrownBy(configured::createContext).isInstanceOf(InvalidClientIDRuntimeException.class);
        }
    }

    @Test
    void aQueueSessionRefusesWhatIsForTopics() throws Exception {
        try (QueueConnection queues = factory.createQueueConnection()) {
            queues.setClientID("queues");
            QueueSession own = queues.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
            assertIllegal(
                    () -> own.createTopic("t"),
                    own::createTemporaryTopic,
                    () -> own.createDurableSubscriber(topic, "n"),
                    () -> own.createDurableConsumer(topic, "n"),
                    () -> own.createSharedConsumer(topic, "n"),
                    () -> own.createSharedDurableConsumer(topic, "n"),
                    () -> own.unsubscribe("n"),
                    () -> queues.createDurableConnectionConsumer(topic, "n", null, () -> null, 1),
                    () -> queues.createSharedConnectionConsumer(topic, "n", null, () -> null, 1),
                    () -> queues.createSharedDurableConnectionConsumer(topic, "n", null, () -> null, 1));
        }
    }

    @Test
    void aTopicSessionPublishesAndRefusesWhatIsForQueues() throws Exception {
        try (TopicConnection topics = factory.createTopicConnection()) {
            TopicSession own = topics.createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
            TopicSubscriber subscriber = own.createSubscriber(topic);
            TopicPublisher publisher = own.createPublisher(topic);
            topics.start();
            publisher.publish(own.createTextMessage("news"));

            assertThat(drain(subscriber)).containsExactly("news");
            assertThat(subscriber.getTopic()).isEqualTo(publisher.getTopic()).isEqualTo(topic);
            assertThatThrownBy(() -> publisher.publish(topic, own.createMessage()))
                    .isInstanceOf(UnsupportedOperationException.class);
            assertIllegal(() -> own.createQueue("Q"), own::createTemporaryQueue, () -> own.createBrowser(queue));
        }
    }

    @Test
    void whatIsClosedRefusesEverythingButClose() throws Exception {
        MessageProducer producer = session.createProducer(topic);
        MessageConsumer consumer = session.createConsumer(topic);
        Message message = session.createMessage();
        connection.close();

        assertIllegal(
                connection::createSession,
                connection::getClientID,
                () -> connection.createConnectionConsumer(queue, null, () -> null, 1),
                session::createTemporaryQueue,
                session::getMessageListener,
                () -> session.createTopic("t"),
                () -> session.unsubscribe("n"),
                () -> producer.send(message),
                producer::getDeliveryDelay,
                consumer::receiveNoWait);
        producer.close();
        consumer.close();
        session.close();
    }

    private static void assertIllegal(ThrowingCallable... calls) {
        for (ThrowingCallable call : calls) assertThatThrownBy(call).isInstanceOf(IllegalStateException.class);
    }
}
