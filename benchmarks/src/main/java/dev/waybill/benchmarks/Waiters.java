package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.SplittableRandom;

/** Non-persistent messages to many listeners with a selector each, past some that match none. */
record Waiters(int listeners, boolean thenIdle) implements Workload {
    private static final int SESSIONS_PER_CONNECTION = 100;
    private static final int UNWANTED = 200;
    private static final int IN_FLIGHT = 32;
    private static final int IDLE_SECONDS = 10;

    @Override
    public Workload forWarmUp() {
        return new Waiters(listeners, false);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger unwanted = Ledger.unbounded();
        Tagged.fill(trial, unwanted, UNWANTED);
        Ledger ledger = new Ledger(IN_FLIGHT);
        for (int first = 0; first < listeners; first += SESSIONS_PER_CONNECTION) {
            Connection connection = trial.connect();
            for (int i = first; i < Math.min(listeners, first + SESSIONS_PER_CONNECTION); i++) {
                listen(trial, connection, ledger, UNWANTED + i);
            }
        }

        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.NON_PERSISTENT);
        Payload payload = new Payload(Tagged.SIZE);
        trial.crew().drive(() -> {
            int sequence = ledger.issue(1);
            producer.send(Tagged.write(session, payload, sequence, tagOf(sequence)));
        });
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        if (thenIdle) figure = figure.noting(idleCost(trial.broker()));
        Tagged.drain(trial, unwanted, UNWANTED);
        trial.finish(figure);
    }

    private static String idleCost(BrokerProcess broker) throws InterruptedException {
        return "with its listeners idle, the broker used "
                + broker.processorTimeAtRest(IDLE_SECONDS).toMillis() + " ms of processor time in " + IDLE_SECONDS
                + " s";
    }

    /** Scattered, since in rotation each message would suit the first consumer that a round-robin broker tries. */
    private int tagOf(int sequence) {
        return UNWANTED + new SplittableRandom(sequence).nextInt(listeners);
    }

    private void listen(Trial trial, Connection connection, Ledger ledger, int tag) throws JMSException {
        Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        session.createConsumer(trial.queue(session, 0), Tagged.selector(tag))
                .setMessageListener(Tagged.listener(trial, ledger, tag, this::tagOf));
    }
}
