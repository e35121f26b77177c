package dev.waybill.tests.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DelayAndPoisonTest extends JmsFixture {
    @Test
    void aDelayedMessageWaitsForItsDeliveryTimeAndHoldsUpNoOther() throws Exception {
        for (Destination destination : List.of(queue, topic)) {
            MessageConsumer consumer = session.createConsumer(destination);
            MessageProducer producer = session.createProducer(destination);
            producer.setDeliveryDelay(3_600_000);
            producer.send(session.createTextMessage("in an hour"));
            producer.setDeliveryDelay(50);
            Message sent = session.createTextMessage("soon");
            producer.send(sent, DeliveryMode.NON_PERSISTENT, 4, 0);

            Message got = consumer.receive(PATIENCE_MILLIS);

            assertThat(text(got)).isEqualTo("soon");
            assertThat(got.getJMSDeliveryTime())
                    .isEqualTo(sent.getJMSDeliveryTime())
                    .isEqualTo(sent.getJMSTimestamp() + 50);
            assertThat(consumer.receiveNoWait()).isNull();
            assertThatThrownBy(() -> producer.setDeliveryDelay(-1)).isInstanceOf(JMSException.class);
        }
    }

    @Test
    void aListenerThatAlwaysFailsSeesAMessageAsOftenAsTheThresholdAllows() throws Exception {
        Queue backouts = defineQueue();
        alterQueue("BOTHRESH(3) BOQNAME(" + backouts.getQueueName() + ")");
        List<Object> counts = new CopyOnWriteArrayList<>();
        connection.createSession().createConsumer(queue).setMessageListener(message -> {
            try {
                counts.add(message.getIntProperty("JMSXDeliveryCount"));
            } catch (JMSException e) {
                counts.add(e);
            }
            throw new IllegalArgumentException("meant by the test");
        });
        send("poison");

        assertThat(text(session.createConsumer(backouts).receive(PATIENCE_MILLIS)))
                .isEqualTo("poison");
        assertThat(counts).containsExactly(1, 2, 3);
    }

    @Test
    void aDeadLetterIsBytesWhateverItWas() throws Exception {
        alterQueue("BOTHRESH(1)");
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            session.createProducer(queue).send(session.createMapMessage());
            assertThat(context.createConsumer(queue).receiveNoWait()).isInstanceOf(MapMessage.class);
            context.rollback();
        }

        Message dead = session.createConsumer(session.createQueue("SYSTEM.DEAD.LETTER.QUEUE"))
                .receive(PATIENCE_MILLIS);

        assertThat(dead.getStringProperty("JMS_IBM_Format")).isEqualTo("MQDEAD  ");
        assertThat(new String(dead.getBody(byte[].class), UTF_8)).startsWith("DLH ");
    }

    @Test
    void aBodyThatWasRefusedIsNotAcknowledgedWithAnotherConsumersMessage() throws Exception {
        Queue other = defineQueue();
        send("refused");
        send(other, "taken");
        try (JMSContext context = factory.createContext()) {
            assertThatThrownBy(() -> context.createConsumer(queue).receiveBodyNoWait(Map.class))
                    .isInstanceOf(MessageFormatRuntimeException.class);
            assertThat(context.createConsumer(other).receiveBodyNoWait(String.class))
                    .isEqualTo("taken");
        }

        assertThat(browse()).containsExactly("refused");
    }
}
