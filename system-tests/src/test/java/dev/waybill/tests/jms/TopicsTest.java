package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import org.junit.jupiter.api.Test;

class TopicsTest extends JmsFixture {
    @Test
    void eachSubscriberGetsWhatItSelectsOfWhatIsPublishedWhileItExists() throws Exception {
        send(topic, "before");
        MessageConsumer all = session.createConsumer(topic);
        MessageConsumer urgent = session.createConsumer(topic, "JMSPriority > 4");
        MessageProducer producer = session.createProducer(topic);
        producer.send(session.createTextMessage("urgent"), DeliveryMode.NON_PERSISTENT, 9, 0);
        producer.send(session.createTextMessage("usual"));

        assertThat(drain(all)).containsExactly("urgent", "usual");
        assertThat(drain(urgent)).containsExactly("urgent");
    }

    @Test
    void aWildcardSubscriberSeesEachPublicationsOwnTopic() throws Exception {
        MessageConsumer level = session.createConsumer(session.createTopic("topic://prices/+"));
        MessageConsumer tree = session.createConsumer(session.createTopic("prices/#"));
        send(session.createTopic("prices/fruit/pear"), "pear");
        send(session.createTopic("prices/nuts"), "nuts");

        assertThat(level.receiveNoWait().getJMSDestination()).isEqualTo(session.createTopic("topic://prices/nuts"));
        assertThat(drain(tree)).containsExactly("pear", "nuts");
    }

    @Test
    void noLocalLeavesOutTheWholeConnectionsPublications() throws Exception {
        MessageConsumer consumer = session.createConsumer(topic, null, true);
        connection.createSession().createProducer(topic).send(session.createTextMessage("own"));
        send(topic, "other");

        assertThat(drain(consumer)).containsExactly("other");
    }

    @Test
    void aRolledBackPublicationIsNeverSeenAndARolledBackReceiptComesAgain() throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = transacted.createConsumer(topic);
        transacted.createProducer(topic).send(session.createTextMessage("never"));
        transacted.rollback();
        send(topic, "twice");

        assertThat(drain(consumer)).containsExactly("twice");
        transacted.rollback();
        assertThat(consumer.receiveNoWait().getJMSRedelivered()).isTrue();
        consumer.close();
        transacted.commit();
    }

    @Test
    void aRetainedPublicationGreetsALaterSubscriber() throws Exception {
        Message state = session.createTextMessage("open");
        state.setIntProperty("JMS_IBM_Retain", 1);
        session.createProducer(topic).send(state);

        Message got = session.createConsumer(topic).receive(PATIENCE_MILLIS);
        assertThat(text(got)).isEqualTo("open");
        assertThat(got.getIntProperty("JMS_IBM_Retain")).isEqualTo(1);
    }

    @Test
    void aDurableSubscriptionGathersWhileNobodyIsThereUntilItIsUnsubscribed() throws Exception {
        try (Connection first = connectAs("gatherer")) {
            first.createSession().createDurableSubscriber(topic, "news");
        }
        send(topic, "missed");
        try (Connection second = connectAs("gatherer")) {
            Session own = second.createSession();
            MessageConsumer consumer = own.createDurableConsumer(topic, "news");
            assertThatThrownBy(() -> own.createDurableConsumer(topic, "news")).hasMessageContaining("2429");
            assertThatThrownBy(() -> own.unsubscribe("news")).hasMessageContaining("2429");
            assertThat(text(consumer.receiveNoWait())).isEqualTo("missed");
            consumer.close();
            own.unsubscribe("news");
            assertThatThrownBy(() -> own.unsubscribe("news")).isInstanceOf(InvalidDestinationException.class);
            send(topic, "unheard");
            assertThat(drain(own.createDurableConsumer(topic, "news"))).isEmpty();
        }
    }

    @Test
    void aSubscriptionWithAnUncommittedReceiptCannotBeEnded() throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        try (MessageConsumer consumer = transacted.createSharedDurableConsumer(topic, "busy")) {
            send(topic, "held");
            assertThat(drain(consumer)).containsExactly("held");
        }

        assertThatThrownBy(() -> session.unsubscribe("busy")).hasMessageContaining("2429");
        transacted.commit();
        session.unsubscribe("busy");
    }

    @Test
    void anotherSelectorStartsADurableSubscriptionAfresh() throws Exception {
        try (Connection named = connectAs("changer")) {
            Session own = named.createSession();
            own.createDurableConsumer(topic, "news").close();
            send(topic, "old");
            MessageConsumer changed = own.createDurableConsumer(topic, "news", "JMSPriority = 4", false);
            send(topic, "new");

            assertThat(drain(changed)).containsExactly("new");
        }
    }

    @Test
    void aDurableNoLocalSubscriptionLeavesOutLaterConnectionsWithItsClientId() throws Exception {
        try (Connection first = connectAs("quiet")) {
            first.createSession().createDurableConsumer(topic, "news", null, true);
        }
        try (Connection second = connectAs("quiet")) {
            Session own = second.createSession();
            own.createProducer(topic).send(own.createTextMessage("own"));
            send(topic, "other");

            assertThat(drain(own.createDurableConsumer(topic, "news", null, true)))
                    .containsExactly("other");
        }
    }

    @Test
    void sharedConsumersDivideThePublicationsAndTheLastOneEndsTheSubscription() throws Exception {
        MessageConsumer one = session.createSharedConsumer(topic, "workers");
        try (JMSContext context = factory.createContext()) {
            JMSConsumer other = context.createSharedConsumer(topic, "workers");
            send(topic, "1", "2", "3");

            assertThat(text(one.receive(PATIENCE_MILLIS))).isEqualTo("1");
            assertThatThrownBy(() -> session.createSharedConsumer(topic, "workers", "a = 1"))
                    .hasMessageContaining("2429");
            one.close();
            assertThat(other.receiveBody(String.class, PATIENCE_MILLIS)).isEqualTo("2");
        }
        assertThat(drain(session.createSharedConsumer(topic, "workers"))).isEmpty();
    }

    @Test
    void aSharedDurableSubscriptionNeedsNoClientIdAndAnUnsharedOneDoes() throws Exception {
        session.createSharedDurableConsumer(topic, "kept").close();
        send(topic, "missed");

        assertThat(drain(session.createSharedConsumer(topic, "kept"))).isEmpty();
        assertThat(drain(session.createSharedDurableConsumer(topic, "kept"))).containsExactly("missed");
        assertThatThrownBy(() -> session.createDurableConsumer(topic, "own")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void subscriptionsAreKnownByClientIdAndNameTogether() throws Exception {
        try (Connection first = connectAs("a:b");
                Connection second = connectAs("a")) {
            MessageConsumer one = first.createSession().createDurableConsumer(topic, "c");
            Session own = second.createSession();
            MessageConsumer other = own.createDurableConsumer(topic, "b:c");
            send(topic, "both");

            assertThat(drain(one)).isEqualTo(drain(other)).containsExactly("both");
            other.close();
            assertThatThrownBy(() -> own.createSharedDurableConsumer(topic, "b:c"))
                    .hasMessageContaining("2432");
        }
    }

    @Test
    void badTopicsNamesAndSelectorsAreRefused() {
        assertThatThrownBy(() -> session.createTopic("topic://")).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createSharedConsumer(null, "n"))
                .isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createSharedConsumer(topic, ""))
                .isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createConsumer(topic, "a =")).isInstanceOf(InvalidSelectorException.class);
        assertThatThrownBy(() -> session.createProducer(session.createTopic("a".repeat(10_241)))
                        .send(session.createMessage()))
                .isInstanceOf(InvalidDestinationException.class);
    }
}
