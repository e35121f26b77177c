package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.SplittableRandom;

/** Non-persistent publications on one topic, each of which matches the selector of one of its many subscriptions. */
record SelectiveSubscriptions(int subscriptions) implements Workload {
    private static final int EACH_SESSION = 100;
    private static final int IN_FLIGHT = 32;

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(IN_FLIGHT);
        for (int first = 0; first < subscriptions; first += EACH_SESSION) subscribe(trial, ledger, first);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(trial.topic(session));
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        Payload payload = new Payload(Tagged.SIZE);
        trial.crew().drive(() -> {
            int sequence = ledger.issue(1);
            producer.send(Tagged.write(session, payload, sequence, tagOf(sequence)));
        });
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    private int tagOf(int sequence) {
        return new SplittableRandom(sequence).nextInt(subscriptions);
    }

    private void subscribe(Trial trial, Ledger ledger, int firstTag) throws JMSException {
        Connection connection = trial.connect();
        connection.stop();
        Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        for (int tag = firstTag; tag < firstTag + EACH_SESSION; tag++) {
            session.createConsumer(trial.topic(session), Tagged.selector(tag))
                    .setMessageListener(Tagged.listener(trial, ledger, tag, this::tagOf));
        }
        connection.start();
    }
}
