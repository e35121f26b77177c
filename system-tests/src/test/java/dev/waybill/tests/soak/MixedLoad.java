package dev.waybill.tests.soak;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.BranchId;
import dev.waybill.tests.Proxy;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * Applications that check all that they get, and leave nothing behind. Names, keys and selectors are new in each round,
 * so that whatever the queue manager keeps of them shows as growth.
 */
final class MixedLoad {
    static final int BACKLOG = 2000;
    static final List<String> EMPTIED_QUEUES = List.of("WORK", "XA", "PICK", "EXPIRING", "REQUESTS", "VISITS", "LONG");

    private static final long WAIT_MILLIS = 60_000;

    interface Round {
        void run(JMSContext context, int n) throws Exception;
    }

    record Application(String name, int roundsEachSecond, int sessionMode, Round round) {}

    private final WaybillConnectionFactory factory;
    private final WaybillConnectionFactory doomed;
    private final Proxy network;

    /** {@code doomed} connects through {@code network}, and does not reconnect. */
    MixedLoad(WaybillConnectionFactory factory, WaybillConnectionFactory doomed, Proxy network) {
        this.factory = factory;
        this.doomed = doomed;
        this.network = network;
    }

    List<Application> applications() {
        int transacted = JMSContext.SESSION_TRANSACTED;
        int automatic = JMSContext.AUTO_ACKNOWLEDGE;
        return List.of(
                new Application("units of work", 20, transacted, MixedLoad::unitOfWork),
                new Application("backlog", 20, transacted, MixedLoad::backlog),
                new Application("XA", 5, automatic, this::xa),
                new Application("selectors", 10, automatic, MixedLoad::select),
                new Application("publications", 10, automatic, MixedLoad::publish),
                new Application("expiry", 20, automatic, MixedLoad::expire),
                new Application("temporary queues", 10, automatic, MixedLoad::requestAndReply),
                new Application("connections", 5, automatic, this::visit),
                new Application("lost connections", 1, automatic, this::vanish),
                new Application("long messages", 1, automatic, MixedLoad::sendLong));
    }

    private static void unitOfWork(JMSContext context, int n) {
        Queue queue = context.createQueue("WORK");
        context.createProducer().send(queue, body(-1, 1000));
        context.rollback();
        for (int i = 0; i < 5; i++) context.createProducer().send(queue, body(n + i, 1000));
        context.commit();
        try (JMSConsumer consumer = context.createConsumer(queue)) {
            expect(consumer, n, 1000);
            context.rollback();
            for (int i = 0; i < 5; i++) expect(consumer, n + i, 1000);
            context.commit();
        }
    }

    /** These stay long enough to reach body files. */
    private static void backlog(JMSContext context, int n) {
        Queue queue = context.createQueue("BACKLOG");
        for (int i = n == 0 ? 0 : BACKLOG; i <= BACKLOG; i++)
            context.createProducer().send(queue, body(n + i, 2000));
        context.commit();
        try (JMSConsumer consumer = context.createConsumer(queue)) {
            expect(consumer, n, 2000);
            context.commit();
        }
    }

    private void xa(JMSContext context, int n) throws Exception {
        Queue queue = context.createQueue("XA");
        try (XAJMSContext branch = factory.createXAContext()) {
            XAResource resource = branch.getXAResource();
            for (boolean commits : List.of(false, true)) {
                Xid xid = new BranchId(1, HexFormat.of().toHexDigits(n), commits ? "01" : "02");
                resource.start(xid, TMNOFLAGS);
                branch.createProducer().send(queue, body(commits ? n : -1, 1000));
                resource.end(xid, TMSUCCESS);
                resource.prepare(xid);
                if (commits) resource.commit(xid, false);
                else resource.rollback(xid);
            }
        }
        take(context, queue, null, n, 1000);
    }

    private static void select(JMSContext context, int n) {
        Queue queue = context.createQueue("PICK");
        String property = "p" + n % 50;
        context.createProducer().setProperty(property, n).send(queue, body(n, 300));
        context.createProducer().setProperty("region", "r" + n + "x").send(queue, body(n + 1, 300));
        context.createProducer().setJMSCorrelationID("c" + n).send(queue, body(n + 2, 300));
        take(context, queue, "JMSCorrelationID = 'c" + n + "'", n + 2, 300);
        take(context, queue, "region LIKE 'r" + n + "%'", n + 1, 300);
        take(context, queue, property + " >= " + n, n, 300);
    }

    private static void publish(JMSContext context, int n) {
        Topic topic = context.createTopic("prices/" + n + "/tea");
        try (JMSConsumer passing = context.createConsumer(topic, "n = " + n);
                JMSConsumer durable = context.createSharedDurableConsumer(topic, "S" + n)) {
            context.createProducer().setProperty("n", n).send(topic, body(n, 1000));
            expect(passing, n, 1000);
            expect(durable, n, 1000);
            // Left for the end of the subscriptions to discard.
            context.createProducer().setProperty("n", n).send(topic, body(n, 1000));
        }
        context.unsubscribe("S" + n);
    }

    private static void expire(JMSContext context, int n) {
        context.createProducer()
                .setDeliveryMode(n % 2 == 0 ? PERSISTENT : NON_PERSISTENT)
                .setDeliveryDelay(n % 3 * 100L)
                .setTimeToLive(500)
                .send(context.createQueue("EXPIRING"), body(n, 1000));
    }

    private static void requestAndReply(JMSContext context, int n) throws Exception {
        Queue requests = context.createQueue("REQUESTS");
        TemporaryQueue replies = context.createTemporaryQueue();
        context.createProducer().setJMSReplyTo(replies).send(requests, body(n, 500));
        try (JMSConsumer server = context.createConsumer(requests)) {
            Message request = server.receive(WAIT_MILLIS);
            context.createProducer()
                    .setDeliveryMode(NON_PERSISTENT)
                    .send(request.getJMSReplyTo(), request.getBody(byte[].class));
        }
        take(context, replies, null, n, 500);
        replies.delete();
    }

    private void visit(JMSContext context, int n) {
        Queue queue = context.createQueue("VISITS");
        try (JMSContext visitor = factory.createContext()) {
            visitor.createProducer().setDeliveryMode(NON_PERSISTENT).send(visitor.createTemporaryQueue(), body(n, 500));
            visitor.createProducer().setProperty("visit", n).send(queue, body(n, 500));
        }
        take(context, queue, "visit = " + n, n, 500);
    }

    /** It goes with a unit of work, a subscription and a temporary queue open. */
    private void vanish(JMSContext context, int n) throws Exception {
        Queue queue = context.createQueue("VISITS");
        try (JMSContext visitor = doomed.createContext(JMSContext.SESSION_TRANSACTED)) {
            visitor.createConsumer(visitor.createTopic("lost/" + n));
            visitor.createProducer().setProperty("lost", n).send(queue, body(n, 500));
            visitor.commit();
            visitor.createProducer().setDeliveryMode(NON_PERSISTENT).send(visitor.createTemporaryQueue(), body(n, 500));
            expect(visitor.createConsumer(queue, "lost = " + n), n, 500);
            network.reset();
        }
        take(context, queue, "lost = " + n, n, 500);
    }

    private static void sendLong(JMSContext context, int n) {
        Queue queue = context.createQueue("LONG");
        int bytes = new SplittableRandom(n).nextInt(300_000, 3_000_000);
        context.createProducer()
                .setDeliveryMode(n % 4 == 0 ? NON_PERSISTENT : PERSISTENT)
                .send(queue, body(n, bytes));
        take(context, queue, null, n, bytes);
    }

    private static void take(JMSContext context, Queue queue, String selector, int n, int bytes) {
        try (JMSConsumer consumer = context.createConsumer(queue, selector)) {
            expect(consumer, n, bytes);
        }
    }

    private static void expect(JMSConsumer consumer, int n, int bytes) {
        assertThat(consumer.receiveBody(byte[].class, WAIT_MILLIS)).isEqualTo(body(n, bytes));
    }

    private static byte[] body(int n, int bytes) {
        byte[] body = new byte[bytes];
        new SplittableRandom(n).nextBytes(body);
        return body;
    }
}
