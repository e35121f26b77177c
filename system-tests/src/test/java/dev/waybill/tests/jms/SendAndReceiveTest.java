package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.MqException;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.TextMessage;
import java.io.File;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SendAndReceiveTest extends JmsFixture {
    @Test
    void theReceiverSeesTheHeadersThatTheSenderSaw() throws Exception {
        TextMessage sent = session.createTextMessage("grüße");
        sent.setJMSCorrelationID("order 17");
        sent.setJMSType("order");
        sent.setJMSReplyTo(session.createQueue("queue:///REPLIES"));
        session.createProducer(queue).send(sent, DeliveryMode.NON_PERSISTENT, 7, 60_000);

        Message got = session.createConsumer(queue).receive(PATIENCE_MILLIS);

        assertThat(text(got)).isEqualTo("grüße");
        assertThat(headers(got)).isEqualTo(headers(sent));
        assertThat(got.getJMSMessageID()).matches("ID:[0-9a-f]{48}");
        assertThat(got.getJMSExpiration()).isEqualTo(got.getJMSTimestamp() + 60_000);
    }

    @Test
    void aReplyIsSelectedByTheRequestsId() throws Exception {
        MessageProducer producer = session.createProducer(queue);
        Message request = session.createTextMessage("request");
        producer.send(request);
        Message reply = session.createTextMessage("reply");
        reply.setJMSCorrelationID(request.getJMSMessageID());
        producer.send(reply);

        String selector = "JMSCorrelationID = '" + request.getJMSMessageID() + "'";
        assertThat(text(session.createBrowser(queue, selector).getEnumeration().nextElement()))
                .isEqualTo("reply");
        assertThat(text(session.createConsumer(queue, selector).receiveNoWait()))
                .isEqualTo("reply");
        assertThat(browse()).containsExactly("request");
    }

    @Test
    void aMessagePastItsTimeToLiveIsNotDelivered() throws Exception {
        session.createProducer(queue).send(session.createMessage(), DeliveryMode.PERSISTENT, 4, 1);
        Thread.sleep(30);

        assertThat(session.createConsumer(queue).receiveNoWait()).isNull();
    }

    @Test
    void anAnonymousProducerSendsToMoreQueuesThanItHoldsOpen() throws Exception {
        MessageProducer producer = session.createProducer(null);
        List<Queue> queues = new ArrayList<>();
        for (int i = 0; i < 20; i++) queues.add(defineQueue());
        for (int round = 0; round < 2; round++) {
            for (Queue each : queues) producer.send(each, session.createTextMessage(each.getQueueName()));
        }

        for (Queue each : queues) assertThat(browse(each)).containsExactly(each.getQueueName(), each.getQueueName());
        assertThatThrownBy(() -> producer.send(session.createMessage()))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void anotherProvidersMessageIsSentAndStamped() throws Exception {
        MapMessage inner = session.createMapMessage();
        inner.setInt("n", 3);
        inner.setStringProperty("colour", "red");
        var foreign = (MapMessage) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {MapMessage.class},
                (proxy, method, args) -> method.invoke(inner, args));

        session.createProducer(queue).send(foreign);

        var got = (MapMessage) session.createConsumer(queue, "colour = 'red'").receiveNoWait();
        assertThat(got.getInt("n")).isEqualTo(3);
        assertThat(headers(foreign)).isEqualTo(headers(got));
    }

    @Test
    void reasonsBecomeTheSpecificationsExceptions() throws Exception {
        assertThatThrownBy(() -> session.createProducer(session.createQueue("NOWHERE")))
                .isInstanceOfSatisfying(InvalidDestinationException.class, e -> {
                    assertThat(e.getErrorCode()).isEqualTo("2085");
                    assertThat(e.getLinkedException()).isInstanceOf(MqException.class);
                });
        assertThatThrownBy(() -> session.createConsumer(queue, "a = = 1"))
                .isInstanceOf(InvalidSelectorException.class)
                .hasMessageContaining("position 5");
        assertThatThrownBy(() -> session.createBrowser(queue, "a =")).isInstanceOf(InvalidSelectorException.class);
        assertThatThrownBy(() -> factory.createConnection("admin", "wrong")).isInstanceOf(JMSSecurityException.class);
        alterQueue("MAXDEPTH(0)");
        assertThatThrownBy(() -> session.createProducer(queue).send(session.createMessage()))
                .isInstanceOf(ResourceAllocationException.class);
    }

    @Test
    void theSimplifiedApiSendsAndReceivesBodies() {
        try (JMSContext context = factory.createContext()) {
            context.createProducer()
                    .setProperty("n", 2)
                    .send(queue, "text")
                    .setPriority(9)
                    .send(queue, new byte[] {1})
                    .send(queue, Map.<String, Object>of("k", 5L));
            JMSConsumer consumer = context.createConsumer(queue, "n > 1");

            assertThat(consumer.receiveBodyNoWait(byte[].class)).containsExactly(1);
            assertThatThrownBy(() -> consumer.receiveBodyNoWait(String.class))
                    .isInstanceOf(MessageFormatRuntimeException.class);
            assertThat((Map<?, ?>) consumer.receiveBodyNoWait(Map.class)).isEqualTo(Map.of("k", 5L));
            assertThat(consumer.receiveBody(String.class, PATIENCE_MILLIS)).isEqualTo("text");
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    @Test
    void receiveBodySaysWhyItRefusesABodyAndKeepsTheMessage() throws Exception {
        try (JMSContext context = factory.createContext()) {
            context.createProducer()
                    .send(queue, new File("f"))
                    .send(queue, "text")
                    .send(queue, context.createMessage());
            JMSConsumer consumer = context.createConsumer(queue);

            for (String cause : List.of(
                    "add java.io to the connection factory's allowedPackages",
                    "the body is a java.lang.String, not a java.io.File",
                    "the message has no body")) {
                assertThatThrownBy(() -> consumer.receiveBodyNoWait(File.class))
                        .isInstanceOf(MessageFormatRuntimeException.class)
                        .hasMessageContaining(cause);
                assertThat(consumer.receiveNoWait().getJMSRedelivered()).isFalse();
            }
        }
    }

    @Test
    void aContextsConnectionLastsUntilItsLastContextCloses() throws Exception {
        JMSContext first = factory.createContext();
        try (JMSContext second = first.createContext(JMSContext.SESSION_TRANSACTED)) {
            first.close();
            second.createProducer().send(queue, "kept");
            second.commit();
        }

        assertThat(browse()).containsExactly("kept");
        assertThatThrownBy(first::createProducer).isInstanceOf(IllegalStateRuntimeException.class);
    }

    private static List<Object> headers(Message message) throws JMSException {
        return Arrays.asList(
                message.getJMSMessageID(),
                message.getJMSTimestamp(),
                message.getJMSExpiration(),
                message.getJMSPriority(),
                message.getJMSDeliveryMode(),
                message.getJMSDestination(),
                message.getJMSCorrelationID(),
                message.getJMSType(),
                message.getJMSReplyTo());
    }
}
