package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueRequestor;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicRequestor;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class TemporaryDestinationsTest extends JmsFixture {
    @Test
    void aQueueRequestorGetsAPersistentReplyFromAnotherConnection() throws Exception {
        try (JMSContext server = serve(queue)) {
            var requestor = new QueueRequestor(
                    ((QueueConnection) connection).createQueueSession(false, Session.AUTO_ACKNOWLEDGE), queue);

            Message reply = requestor.request(server.createTextMessage("ping"));

            assertThat(text(reply)).isEqualTo("ping to a TemporaryQueue");
            assertThat(reply.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
            requestor.close();
        }
    }

    @Test
    void aTopicRequestorGetsItsReply() throws Exception {
        try (JMSContext server = serve(topic)) {
            var requestor = new TopicRequestor(
                    ((TopicConnection) connection).createTopicSession(false, Session.AUTO_ACKNOWLEDGE), topic);

            assertThat(text(requestor.request(server.createTextMessage("ping"))))
                    .isEqualTo("ping to a TemporaryTopic");
            requestor.close();
        }
    }

    @Test
    void anySessionOfItsOwnConnectionMayConsumeAndNoOther() throws Exception {
        for (Destination temporary : List.of(session.createTemporaryQueue(), session.createTemporaryTopic())) {
            MessageConsumer consumer = connection.createSession().createConsumer(temporary);
            send(temporary, "mine");

            assertThat(drain(consumer)).containsExactly("mine");
            try (JMSContext other = factory.createContext()) {
                assertThatThrownBy(() -> other.createConsumer(temporary))
                        .isInstanceOf(InvalidDestinationRuntimeException.class);
            }
        }
    }

    @Test
    void oneIsDeletedOnlyWhenItHasNoConsumers() throws Exception {
        TemporaryQueue temporaryQueue = session.createTemporaryQueue();
        TemporaryTopic temporaryTopic = session.createTemporaryTopic();
        Session other = connection.createSession();
        other.createConsumer(temporaryQueue);
        MessageConsumer subscriber = session.createConsumer(temporaryTopic);

        assertThatThrownBy(temporaryQueue::delete).hasMessageContaining("still has consumers");
        assertThatThrownBy(temporaryTopic::delete).hasMessageContaining("still has consumers");
        other.close();
        subscriber.close();
        temporaryQueue.delete();
        temporaryTopic.delete();

        for (Destination gone : List.of(temporaryQueue, temporaryTopic)) {
            assertThatThrownBy(() -> session.createProducer(gone)).isInstanceOf(InvalidDestinationException.class);
            assertThatThrownBy(() -> session.createConsumer(gone)).isInstanceOf(InvalidDestinationException.class);
        }
    }

    @Test
    void aTemporaryQueueOutlastsItsSessionAndGoesWithItsConnection() throws Exception {
        TemporaryQueue temporary = session.createTemporaryQueue();
        session.close();
        send(temporary, "still there");
        connection.close();

        try (JMSContext context = factory.createContext()) {
            assertThatThrownBy(() -> context.createProducer().send(temporary, "too late"))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
        }
    }

    @Test
    void consumersOfTemporaryDestinationsAndSubscriptionsRideThroughARestart() throws Exception {
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        List<JMSException> failures = new CopyOnWriteArrayList<>();
        connection.setExceptionListener(failures::add);
        Session listening = connection.createSession();
        TemporaryQueue received = session.createTemporaryQueue();
        TemporaryQueue listened = session.createTemporaryQueue();
        MessageConsumer consumer = session.createConsumer(received);
        MessageProducer producer = session.createProducer(received);
        MessageConsumer subscriber = session.createConsumer(topic);
        MessageConsumer durable = session.createSharedDurableConsumer(topic, "lasting");
        listening.createConsumer(listened).setMessageListener(heard::add);
        send(topic, "before");

        queueManager.restart();

        assertThat(consumer.receiveNoWait()).isNull();
        producer.send(session.createTextMessage("received"));
        producer.close();
        send(listened, "heard");
        send(topic, "after");
        assertThat(drain(consumer)).containsExactly("received");
        assertThat(text(next(heard))).isEqualTo("heard");
        assertThat(drain(subscriber)).containsExactly("after");
        assertThat(drain(durable)).containsExactly("before", "after");
        assertThat(failures).isEmpty();
    }

    private static JMSContext serve(Destination requests) {
        JMSContext server = factory.createContext();
        server.createConsumer(requests).setMessageListener(request -> {
            try {
                Destination replyTo = request.getJMSReplyTo();
                String kind = replyTo instanceof TemporaryQueue
                        ? "TemporaryQueue"
                        : replyTo instanceof TemporaryTopic ? "TemporaryTopic" : "?";
                server.createProducer().send(replyTo, text(request) + " to a " + kind);
            } catch (JMSException e) {
                throw new AssertionError(e);
            }
        });
        return server;
    }
}
