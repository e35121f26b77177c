package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.Objects;

/**
 * Persistent round trips of three commits each.
 *
 * @param byCorrelation whether replies share one queue, from which a new consumer selects each
 */
record RequestReply(int pairs, boolean byCorrelation) implements Workload {
    private static final int SIZE = 2048;
    private static final int REQUESTS = 0;

    @Override
    public int queues() {
        return 1 + (byCorrelation ? 1 : pairs);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = Ledger.unbounded();
        for (int i = 0; i < pairs; i++) respond(trial, ledger);
        for (int i = 0; i < pairs; i++) request(trial, ledger, byCorrelation ? 1 : 1 + i);
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    private void request(Trial trial, Ledger ledger, int replyQueue) throws JMSException {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        MessageProducer producer = trial.producer(session, REQUESTS, DeliveryMode.PERSISTENT);
        Queue replies = trial.queue(session, replyQueue);
        Trial.Source standing = byCorrelation ? null : trial.source(session, replyQueue);
        Payload payload = new Payload(SIZE);
        trial.crew().drive(() -> {
            int sequence = ledger.issue(1);
            Message request = payload.write(session, sequence);
            request.setJMSReplyTo(replies);
            producer.send(request);
            session.commit();

            if (standing != null) {
                payload.expect(standing.receive(), sequence);
                session.commit();
            } else {
                try (MessageConsumer consumer =
                        session.createConsumer(replies, "JMSCorrelationID='" + request.getJMSMessageID() + "'")) {
                    payload.expect(consumer.receive(), sequence);
                    session.commit();
                }
            }
            trial.crew().count(1);
        });
    }

    private static void respond(Trial trial, Ledger ledger) throws JMSException {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        Trial.Source consumer = trial.source(session, REQUESTS);
        MessageProducer producer = session.createProducer(null);
        Payload payload = new Payload(SIZE);
        trial.crew().serve(() -> {
            Message request = Objects.requireNonNull(consumer.receive());
            int sequence = payload.read(request);
            Message reply = payload.write(session, sequence);
            reply.setJMSCorrelationID(request.getJMSMessageID());
            producer.send(request.getJMSReplyTo(), reply);
            session.commit();
            ledger.arrive(sequence);
        });
    }
}
