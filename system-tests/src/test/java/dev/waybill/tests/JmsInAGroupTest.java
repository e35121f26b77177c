package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Mqi;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.List;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JmsInAGroupTest {
    private static final long PATIENCE_MILLIS = 30_000;

    private static GroupOfProcesses group;

    @BeforeAll
    static void start(@TempDir Path root) throws Exception {
        group = new GroupOfProcesses(root, "512m");
    }

    @AfterAll
    static void stop() throws Exception {
        group.close();
    }

    @Test
    void aPublicationOnOneMemberReachesSubscribersOnTheOthers() {
        try (JMSContext one = on(1).createContext();
                JMSContext two = on(2).createContext();
                JMSContext three = on(3).createContext()) {
            Topic topic = one.createTopic("prices/fruit");
            JMSConsumer plain = two.createConsumer(two.createTopic("prices/#"));
            JMSConsumer own = one.createConsumer(topic, null, true);
            three.createSharedDurableConsumer(topic, "audit").close();
            one.createProducer().send(topic, "pear");

            assertThat(plain.receiveBody(String.class, PATIENCE_MILLIS)).isEqualTo("pear");
            assertThat(own.receiveNoWait()).isNull();
            try (JMSConsumer moved = two.createSharedDurableConsumer(topic, "audit")) {
                assertThat(moved.receiveBody(String.class, PATIENCE_MILLIS)).isEqualTo("pear");
            }
            two.unsubscribe("audit");
        }
    }

    @Test
    void aClientIdIsUniqueInTheWholeGroup() {
        try (JMSContext one = on(1).createContext();
                JMSContext two = on(2).createContext()) {
            one.setClientID("only");

            assertThatThrownBy(() -> two.setClientID("only")).isInstanceOf(InvalidClientIDRuntimeException.class);
        }
    }

    @Test
    void aReplyFindsATemporaryQueueFromAnotherMember() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(REQUESTS) QSGDISP(SHARED)");
        try (JMSContext client = on(1).createContext();
                JMSContext server = on(2).createContext()) {
            Queue requests = client.createQueue("REQUESTS");
            TemporaryQueue replies = client.createTemporaryQueue();
            client.createProducer().setJMSReplyTo(replies).setDeliveryDelay(20).send(requests, "ping");

            server.createProducer()
                    .send(
                            server.createConsumer(requests)
                                    .receive(PATIENCE_MILLIS)
                                    .getJMSReplyTo(),
                            "pong");

            assertThat(client.createConsumer(replies).receiveBody(String.class, PATIENCE_MILLIS))
                    .isEqualTo("pong");
        }
    }

    @Test
    void aPreparedBranchAndATemporaryQueueOutliveTheirMember() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(PAYMENTS) QSGDISP(SHARED)");
        Xid xid = new BranchId(1, "0a", "0b");
        try (XAJMSContext payer = on(3, 1).createXAContext();
                JMSContext payee = on(2).createContext()) {
            Queue payments = payer.createQueue("PAYMENTS");
            XAResource resource = payer.getXAResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            payer.createProducer().send(payments, "paid");
            resource.end(xid, XAResource.TMSUCCESS);
            resource.prepare(xid);
            TemporaryQueue receipts = payer.createTemporaryQueue();
            JMSConsumer receiver = payer.createConsumer(receipts);

            group.kill(3);

            resource.commit(xid, false);
            assertThat(payee.createConsumer(payments).receiveBody(String.class, PATIENCE_MILLIS))
                    .isEqualTo("paid");
            assertThat(receiver.receiveNoWait()).isNull();
            payee.createProducer().send(receipts, "thanks");
            assertThat(receiver.receiveBody(String.class, PATIENCE_MILLIS)).isEqualTo("thanks");
        } finally {
            group.start(3);
        }
    }

    @Test
    void aSharedQueueIsReachedByTheNameOfAnyMemberOrOfTheGroup() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(ANSWERS) QSGDISP(SHARED)");
        group.mqsc(2, "DEFINE QLOCAL(OWN)");
        try (JMSContext one = on(1).createContext();
                JMSContext two = on(2).createContext()) {
            for (String name : List.of("ANSWERS", one.createTemporaryQueue().getQueueName())) {
                JMSConsumer consumer = one.createConsumer(one.createQueue(name));
                for (String owner : List.of("QM1", "QSG1")) {
                    two.createProducer().send(two.createQueue("queue://" + owner + "/" + name), owner);
                    assertThat(consumer.receiveBody(String.class, PATIENCE_MILLIS))
                            .isEqualTo(owner);
                }
            }
            for (String uri : List.of("queue://QM1/OWN", "queue://ELSEWHERE/ANSWERS")) {
                assertThatThrownBy(() -> two.createProducer().send(two.createQueue(uri), "astray"))
                        .isInstanceOf(InvalidDestinationRuntimeException.class);
            }
        }
    }

    @Test
    void aSharedDynamicQueueIsMadeInItsModelsStructure() throws Exception {
        group.mqsc(1, "DEFINE QMODEL(SPARE.MODEL) DEFTYPE(SHAREDYN) CFSTRUCT(SPARE)");
        try (QueueManager app = group.connect(1)) {
            assertThatThrownBy(() -> app.openModel("SPARE.MODEL", "MADE", Mqi.MQOO_OUTPUT))
                    .hasMessageContaining("CFSTRUCT, SPARE, is not defined");
            group.mqsc(1, "DEFINE CFSTRUCT(SPARE)");
            app.openModel("SPARE.MODEL", "MADE", Mqi.MQOO_OUTPUT).close();
        }
        assertThat(group.values(2, "DISPLAY QLOCAL(MADE) CFSTRUCT", "CFSTRUCT")).containsExactly("SPARE");
    }

    private static WaybillConnectionFactory on(int... members) {
        return new WaybillConnectionFactory(group.url(members));
    }
}
