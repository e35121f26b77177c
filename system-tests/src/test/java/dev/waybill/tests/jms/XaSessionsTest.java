package dev.waybill.tests.jms;

import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import jakarta.jms.XATopicConnection;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class XaSessionsTest extends JmsFixture {
    private final Xid xid = Xids.next();
    private XAConnection xaConnection;
    private XASession xa;
    private XAResource resource;

    @BeforeEach
    void connectXa() throws JMSException {
        xaConnection = factory.createXAConnection();
        xa = xaConnection.createXASession();
        resource = xa.getXAResource();
        xaConnection.start();
    }

    @AfterEach
    void disconnectXa() throws JMSException {
        xaConnection.close();
    }

    @Test
    void aReceiveAndAPublicationCommitTogetherInTwoPhases() throws Exception {
        MessageConsumer subscriber = session.createConsumer(topic);
        send("in");
        resource.start(xid, TMNOFLAGS);
        xa.createProducer(topic).send(xa.getSession().createConsumer(queue).receiveNoWait());
        resource.end(xid, TMSUCCESS);
        assertThat(resource.prepare(xid)).isEqualTo(XAResource.XA_OK);
        assertThat(drain(subscriber)).isEmpty();

        resource.commit(xid, false);

        assertThat(drain(subscriber)).containsExactly("in");
        assertThat(browse()).isEmpty();
    }

    @Test
    void aRollbackDeliversAgainInOrder() throws Exception {
        send("1", "2", "3");
        MessageConsumer consumer = xa.createConsumer(queue);
        resource.start(xid, TMNOFLAGS);
        consumer.receiveNoWait().acknowledge();
        consumer.receiveNoWait();
        resource.end(xid, TMSUCCESS);
        resource.rollback(xid);

        assertThat(consumer.receiveNoWait().getJMSRedelivered()).isTrue();
        assertThat(drain(consumer)).containsExactly("2", "3");
    }

    @Test
    void workOutsideABranchTakesEffectAtOnce() throws Exception {
        MessageProducer producer = xa.createProducer(queue);
        resource.start(xid, TMNOFLAGS);
        producer.send(xa.createTextMessage("inside"));
        resource.end(xid, TMSUSPEND);
        producer.send(xa.createTextMessage("outside"));
        assertThat(drain(xa.createConsumer(queue))).containsExactly("outside");
        resource.start(xid, TMRESUME);
        resource.end(xid, TMSUCCESS);
        resource.commit(xid, true);
        xa.close();

        assertThat(browse()).containsExactly("inside");
    }

    @Test
    void aBranchThatTimesOutUnderTheApplicationLetsNothingMoreOut() throws Exception {
        MessageProducer producer = xa.createProducer(queue);
        resource.start(xid, TMNOFLAGS);
        CompletableFuture.runAsync(() -> {
                    var _ = catchThrowable(() -> resource.end(xid, XAResource.TMFAIL));
                })
                .join();
        resource.rollback(xid);

        assertThatThrownBy(() -> producer.send(xa.createTextMessage("late")))
                .isInstanceOf(TransactionRolledBackException.class);
        Xid next = Xids.next();
        resource.start(next, TMNOFLAGS);
        producer.send(xa.createTextMessage("next"));
        resource.end(next, TMSUCCESS);
        resource.commit(next, true);
        assertThat(browse()).containsExactly("next");
    }

    @Test
    void onlyTheTransactionManagerEndsAnXaSessionsWork() throws Exception {
        assertThat(xa.getTransacted()).isTrue();
        assertThatThrownBy(xa::commit).isInstanceOf(TransactionInProgressException.class);
        assertThatThrownBy(xa::rollback).isInstanceOf(TransactionInProgressException.class);
        assertThatThrownBy(xa::recover).isInstanceOf(IllegalStateException.class);
        try (XAJMSContext context = factory.createXAContext()) {
            assertThatThrownBy(context::commit).isInstanceOf(TransactionInProgressRuntimeException.class);
        }
    }

    @Test
    void aClosedConnectionStillCompletesItsBranchAndThenLetsGo() throws Exception {
        send("in", "left");
        resource.start(xid, TMNOFLAGS);
        xa.createConsumer(queue).receiveNoWait();
        xa.createProducer(queue).send(xa.createTextMessage("out"));
        xaConnection.close();
        assertThat(browse()).containsExactly("left");

        resource.end(xid, TMSUCCESS);
        resource.prepare(xid);
        resource.commit(xid, false);

        assertThat(browse()).containsExactly("left", "out");
        assertGone(resource);
    }

    @Test
    void aJoinedContextIsLetGoWhenAnotherResourceCompletesTheBranch() throws Exception {
        XAResource joined;
        resource.start(xid, TMNOFLAGS);
        xa.createProducer(queue).send(xa.createTextMessage("first"));
        try (XAJMSContext context = factory.createXAContext()) {
            joined = context.getXAResource();
            assertThat(joined.isSameRM(resource)).isTrue();
            joined.start(xid, TMJOIN);
            context.getContext().createProducer().send(queue, "second");
        }
        joined.end(xid, TMSUCCESS);
        resource.end(xid, TMSUCCESS);
        resource.commit(xid, true);

        assertThat(browse()).containsExactlyInAnyOrder("first", "second");
        assertGone(joined);
    }

    @Test
    void aPreparedBranchIsRecoveredAfterARestart() throws Exception {
        resource.start(xid, TMNOFLAGS);
        xa.createProducer(queue).send(xa.createTextMessage("in doubt"));
        resource.end(xid, TMSUCCESS);
        resource.prepare(xid);

        queueManager.restart();

        try (XATopicConnection other = factory.createXATopicConnection()) {
            XAResource recovery = other.createXATopicSession().getXAResource();
            assertThat(recovery.recover(TMSTARTRSCAN)).containsExactly(xid);
            recovery.commit(xid, false);
        }
        assertThat(browse()).containsExactly("in doubt");
    }

    private static void assertGone(XAResource closed) {
        assertThatThrownBy(() -> closed.recover(TMSTARTRSCAN))
                .isInstanceOfSatisfying(
                        XAException.class, e -> assertThat(e.errorCode).isEqualTo(XAException.XAER_RMFAIL));
    }
}
