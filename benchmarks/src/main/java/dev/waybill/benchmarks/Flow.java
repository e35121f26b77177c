package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Producers and DUPS_OK consumers on one queue, with no transactions. It counts what arrives. */
record Flow(int producers, int consumers, int size, int deliveryMode) implements Workload {
    /** The most messages that may be sent and not yet received. */
    static final int WINDOW = 10_000;

    /** Producers take numbers in blocks, so that they seldom meet at the ledger. */
    private static final int BLOCK = 100;

    private static final int WINDOW_BYTES = 64 << 20;

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = start(trial);
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    Ledger start(Trial trial) throws JMSException {
        Ledger ledger = new Ledger(Math.min(WINDOW, WINDOW_BYTES / size));
        for (int i = 0; i < consumers; i++) consume(trial, ledger);
        for (int i = 0; i < producers; i++) produce(trial, ledger);
        return ledger;
    }

    private void produce(Trial trial, Ledger ledger) throws JMSException {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, 0, deliveryMode);
        Payload payload = new Payload(size);
        int block = size > WINDOW_BYTES / WINDOW ? 1 : BLOCK;
        trial.crew().drive(() -> {
            int first = ledger.issue(block);
            for (int i = 0; i < block; i++) trial.send(producer, payload.write(session, first + i));
        });
    }

    void consume(Trial trial, Ledger ledger) throws JMSException {
        consume(trial, trial.connect(), ledger);
    }

    void consume(Trial trial, Connection connection, Ledger ledger) throws JMSException {
        Session session = connection.createSession(false, Session.DUPS_OK_ACKNOWLEDGE);
        Trial.Source consumer = trial.source(session, 0);
        Payload payload = new Payload(size);
        trial.crew().serve(() -> {
            ledger.arrive(payload.read(consumer.receive()));
            trial.crew().count(1);
        });
    }
}
