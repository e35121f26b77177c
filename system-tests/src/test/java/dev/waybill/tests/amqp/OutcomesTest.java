package dev.waybill.tests.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.amqp.AmqpDoor;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.List;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Modified;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.messaging.Released;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.junit.jupiter.api.Test;

class OutcomesTest extends AmqpFixture {
    private static final Accepted ACCEPTED = Accepted.getInstance();

    @Test
    void deliveriesMayBeSettledInAnyOrder() throws Exception {
        put("a", "b", "c", "d", "e", "f");
        Peer peer = peer();
        Receiver link = peer.receiver("Q", 5);
        List<IncomingDelivery> got = peer.next(5);

        got.get(2).disposition(ACCEPTED, true);
        got.get(1).disposition(new Modified(true, false), true);
        got.get(0).disposition(ACCEPTED, true);
        got.get(4).disposition(Released.getInstance(), true);
        peer.close(link);

        assertThat(drain()).containsExactly("b2", "d1", "e1", "f1");
    }

    @Test
    void aReleasedMessageComesAgainWithNoDeliveryCounted() throws Exception {
        put("a", "b");
        Peer peer = peer();
        Receiver link = peer.receiver("Q", 2);
        List<IncomingDelivery> got = peer.next(2);

        got.get(0).disposition(Released.getInstance(), true);
        link.addCredit(1);
        IncomingDelivery again = peer.next();
        assertThat(Peer.read(again)).isEqualTo("a0");
        got.get(1).disposition(Released.getInstance(), true);
        again.disposition(new Modified(false, false), true);

        JMSContext other = own();
        Message first = other.createConsumer(other.createQueue("Q")).receive(PATIENCE);
        assertThat(first.getBody(String.class)).isEqualTo("a");
        assertThat(first.getJMSRedelivered()).isFalse();
    }

    @Test
    void aRejectedOrUndeliverableMessageIsDeadLetteredOrElseKept() throws Exception {
        put("a", "b", "c");
        Peer peer = peer();
        Receiver link = peer.receiver("Q", 3);
        List<IncomingDelivery> got = peer.next(3);

        got.get(1).disposition(new Modified(true, true), true);
        got.get(0).disposition(new Rejected(), true);
        QueueHandle dead = closing(QueueManager.connect(url())).open("SYSTEM.DEAD.LETTER.QUEUE", Mqi.MQOO_INPUT_SHARED);
        for (String text : List.of("b", "a")) {
            var letter = dead.get(GetOptions.DEFAULT.waiting(PATIENCE)).message();
            assertThat(DeadLetterHeader.read(letter).destQName()).isEqualTo("Q");
            assertThat(DeadLetterHeader.read(letter).removeFrom(letter).text()).isEqualTo(text);
        }
        mqsc("ALTER QLOCAL(SYSTEM.DEAD.LETTER.QUEUE) PUT(DISABLED)");
        got.get(2).disposition(new Rejected(), true);
        peer.close(link);

        assertThat(drain()).containsExactly("c2");
    }

    @Test
    void aClientThatVanishesLosesNothingAndWhatItAcceptedStaysGone() throws Exception {
        put("a", "b", "c", "d");
        Peer peer = peer();
        peer.receiver("Q", 3);
        // An outcome that the client leaves unsettled is settled for it once it is durable.
        IncomingDelivery second = peer.next(3).get(1).disposition(ACCEPTED);
        peer.until(second::isRemotelySettled);
        peer.close();

        Eventually.holds(() -> mqsc("DISPLAY QSTATUS(Q) ALL").matches("(?s)(?=.*IPPROCS\\(0\\)).*UNCOM\\(NO\\).*"));
        assertThat(drain()).containsExactly("a2", "c2", "d1");
    }

    @Test
    void aDrainUsesWhatThereIsThoughDeliveriesAreUnsettled() throws Exception {
        put("a");
        Peer peer = peer();
        Receiver link = peer.receiver("Q", 10);
        peer.next();
        put("b");

        link.drain();
        peer.until(() -> !link.isDraining());
        assertThat(Peer.read(peer.next())).isEqualTo("b0");
        put("c");

        assertThat(link.getCredit()).isZero();
        assertThat(drain()).containsExactly("c1");
    }

    @Test
    void presettledMessagesFlowBothWays() throws Exception {
        JMSContext context =
                closing(qpid("?jms.presettlePolicy.presettleAll=true").createContext());
        Queue queue = context.createQueue("Q");
        for (int i = 0; i < 2500; i++)
            context.createProducer()
                    .setDeliveryMode(i % 100 == 0 ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT)
                    .send(queue, "m" + i);

        try (JMSConsumer consumer = context.createConsumer(queue)) {
            for (int i = 0; i < 2500; i++)
                assertThat(consumer.receiveBody(String.class, PATIENCE)).isEqualTo("m" + i);
        }
        assertThat(drain()).isEmpty();
    }

    @Test
    void onlyDurableMessagesOutliveARestart() throws Exception {
        Peer peer = peer();
        Sender link = peer.sender("queue://QM1/Q");
        assertThat(peer.send(link, Peer.encode(new AmqpValue<>("passing")))).isEqualTo(ACCEPTED);
        assertThat(peer.send(link, Peer.encode(new Header().setDurable(true), new AmqpValue<>("lasting"))))
                .isEqualTo(ACCEPTED);

        server.close();
        assertThat(peer.ending()).isEqualTo(ConnectionError.CONNECTION_FORCED);
        start(new AmqpDoor(0));

        assertThat(drain()).containsExactly("lasting1");
    }

    @Test
    void aRollbackCountsOnlyWhatWasReceivedAndARefusedSendFailsTheCommit() throws Exception {
        put("a", "b");
        mqsc("DEFINE QLOCAL(FULL) MAXDEPTH(0)");
        JMSContext context = qpid(JMSContext.SESSION_TRANSACTED);
        Queue queue = context.createQueue("Q");
        JMSConsumer consumer = context.createConsumer(queue);
        assertThat(consumer.receiveBody(String.class, PATIENCE)).isEqualTo("a");
        context.createProducer().send(queue, "undone");
        context.rollback();

        assertThat(consumer.receive(PATIENCE).getIntProperty("JMSXDeliveryCount"))
                .isEqualTo(2);
        context.createProducer().send(context.createQueue("FULL"), "refused");
        // Qpid JMS gives a plain exception for this condition.
        assertThatThrownBy(context::commit).hasMessageContainingAll("amqp:transaction:rollback", "2053");

        JMSContext second = context.createContext(JMSContext.SESSION_TRANSACTED);
        second.createProducer().send(second.createQueue("topic://news"), "at the same time");
        consumer.close();
        context.createProducer().send(queue, "c");
        second.rollback();
        context.commit();
        second.close();
        assertThat(drain()).containsExactlyInAnyOrder("a3", "b1", "c1");
    }
}
