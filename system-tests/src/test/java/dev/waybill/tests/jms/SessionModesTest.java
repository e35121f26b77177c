package dev.waybill.tests.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionModesTest extends JmsFixture {
    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.DUPS_OK_ACKNOWLEDGE})
    void whatWasReceivedIsGoneAndWhatWasReadAheadIsNot(int mode) throws Exception {
        List<String> texts = IntStream.range(0, 300).mapToObj(Integer::toString).toList();
        send(texts.toArray(String[]::new));
        try (Session session = connection.createSession(mode)) {
            MessageConsumer consumer = session.createConsumer(queue);
            for (String text : texts.subList(0, 200))
                assertThat(text(consumer.receiveNoWait())).isEqualTo(text);
        }

        assertThat(browse()).isEqualTo(texts.subList(200, 300));
        assertThat(session.createConsumer(queue).receiveNoWait().getJMSRedelivered())
                .isFalse();
    }

    @Test
    void recoverDeliversAgainWhatTheClientHasNotAcknowledged() throws Exception {
        send("a", "b", "c");
        Session client = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = client.createConsumer(queue);
        consumer.receiveNoWait().acknowledge();
        consumer.receiveNoWait();

        client.recover();

        Message again = consumer.receiveNoWait();
        assertThat(text(again)).isEqualTo("b");
        assertThat(again.getJMSRedelivered()).isTrue();
        assertThat(again.getIntProperty("JMSXDeliveryCount")).isEqualTo(2);
        client.close();
        assertThatThrownBy(again::acknowledge).isInstanceOf(IllegalStateException.class);
        assertThat(browse()).containsExactly("b", "c");
    }

    @Test
    void aTransactionCommitsOrRollsBackItsReceivesAndSendsTogether() throws Exception {
        send("request");
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = transacted.createConsumer(queue);
        MessageProducer producer = transacted.createProducer(queue);

        producer.send(transacted.createTextMessage("first reply to " + text(consumer.receiveNoWait())));
        transacted.rollback();
        assertThat(browse()).containsExactly("request");

        producer.send(transacted.createTextMessage("second reply to " + text(consumer.receiveNoWait())));
        transacted.commit();
        assertThat(browse()).containsExactly("second reply to request");
    }

    @Test
    void aRefusedSendRollsTheCommitBackWithItsReason() throws Exception {
        alterQueue("MAXDEPTH(1)");
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = transacted.createProducer(queue);
        producer.send(transacted.createTextMessage("a"));
        producer.send(transacted.createTextMessage("b"));

        assertThatThrownBy(transacted::commit)
                .isInstanceOf(TransactionRolledBackException.class)
                .hasMessageContaining("MAXDEPTH");
        assertThat(browse()).isEmpty();
    }

    @Test
    void aRefusedNonPersistentSendIsThrownByTheClose() throws Exception {
        alterQueue("PUT(DISABLED)");
        Session sending = connection.createSession();
        sending.createProducer(queue).send(sending.createMessage(), DeliveryMode.NON_PERSISTENT, 4, 0);

        assertThatThrownBy(sending::close).hasFieldOrPropertyWithValue("errorCode", "2051");
    }

    @Test
    void eachModeRefusesTheOthersCalls() throws Exception {
        assertThatThrownBy(session::commit).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(session::rollback).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(connection.createSession(true, 0)::recover).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> connection.createSession(7)).hasMessageContaining("no session mode 7");
    }
}
