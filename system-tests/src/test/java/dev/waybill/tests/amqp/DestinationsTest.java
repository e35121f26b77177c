package dev.waybill.tests.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.jms.WaybillConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DestinationsTest extends AmqpFixture {
    @Test
    void aDurableSubscriptionIsTheSameOneThroughEitherClient() throws Exception {
        try (JMSContext first = qpid("?jms.clientID=till").createContext()) {
            first.createDurableConsumer(first.createTopic("prices/#"), "mine", "price > 2", true)
                    .close();
            first.createProducer().setProperty("price", 9).send(first.createTopic("prices/tea"), "its own");
            try (Connection rival = qpid("").createConnection()) {
                assertThatThrownBy(() -> rival.setClientID("till")).isInstanceOf(InvalidClientIDException.class);
            }
        }
        JMSContext publisher = qpid();
        for (int price = 2; price <= 3; price++)
            publisher
                    .createProducer()
                    .setProperty("price", price)
                    .send(publisher.createTopic("prices/tea"), "at " + price);

        try (JMSContext own = new WaybillConnectionFactory(url()).createContext()) {
            own.setClientID("till");
            assertThat(own.createDurableConsumer(own.createTopic("prices/#"), "mine", "price > 2", true)
                            .receiveBody(String.class, PATIENCE))
                    .isEqualTo("at 3");
        }
        JMSContext last = closing(qpid("?jms.clientID=till").createContext());
        last.unsubscribe("mine");
        assertThatThrownBy(() -> last.unsubscribe("mine")).isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    @Test
    void sharersOfASubscriptionDivideItsPublications() throws Exception {
        JMSContext one = closing(qpid("?jms.prefetchPolicy.all=0").createContext());
        JMSContext two = closing(qpid("?jms.prefetchPolicy.all=0").createContext());
        Topic news = one.createTopic("news");
        JMSConsumer lasting = one.createSharedDurableConsumer(news, "desk");
        List<JMSConsumer> sharers =
                List.of(one.createSharedConsumer(news, "desk"), two.createSharedConsumer(news, "desk"));
        own().createProducer().send(news, "a").send(news, "b");

        assertThat(sharers)
                .map(each -> each.receiveBody(String.class, PATIENCE))
                .containsExactly("a", "b");
        assertThat(sharers.get(0).receiveNoWait()).isNull();
        assertThat(lasting.receiveBody(String.class, PATIENCE)).isEqualTo("a");
        assertThatThrownBy(() -> two.unsubscribe("desk")).hasMessageContaining("2429");
        lasting.close();
        two.unsubscribe("desk");
    }

    @Test
    void aBrowserSelectsAndTakesNothing() throws Exception {
        JMSContext context = qpid();
        Queue queue = context.createQueue("Q");
        for (int n = 1; n <= 3; n++)
            context.createProducer().setProperty("n", n).send(queue, "m" + n + "/");

        List<String> seen = new ArrayList<>();
        try (QueueBrowser browser = context.createBrowser(queue, "n <> 2")) {
            for (var all = browser.getEnumeration(); all.hasMoreElements(); )
                seen.add(((TextMessage) all.nextElement()).getText());
        }

        assertThat(seen).containsExactly("m1/", "m3/");
        assertThat(drain()).containsExactly("m1/1", "m2/1", "m3/1");
    }

    @Test
    void aRefusalNamesItsReasonAndLeavesTheConnectionUsable() throws Exception {
        JMSContext context = qpid();
        assertThatThrownBy(() -> context.createConsumer(context.createQueue("QQ")))
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("2085");
        assertThatThrownBy(() -> context.createProducer().send(context.createQueue("QQ"), "lost"))
                .hasMessageContaining("did you mean Q?");
        mqsc("DEFINE QLOCAL(FAR) USAGE(XMITQ)");
        assertThatThrownBy(() -> context.createProducer().send(context.createQueue("@FAR"), "lost"))
                .hasMessageContaining("2152");
        context.createProducer().setDeliveryDelay(200).send(context.createQueue("Q"), "later");
        Message late = context.createConsumer(context.createQueue("Q")).receive(PATIENCE);
        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(late.getJMSTimestamp() + 200);
    }
}
