package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Objects;

/** Producers and consumers on one queue, with no transactions. It counts what arrives. */
record Flow(int producers, int consumers, int size, int deliveryMode, Taking taking) implements Workload {
    /** The most messages that may be sent and not yet received. */
    static final int WINDOW = 10_000;

    /** Producers take numbers in blocks, so that they seldom meet at the ledger. */
    private static final int BLOCK = 100;

    private static final int WINDOW_BYTES = 64 << 20;

    Flow(int producers, int consumers, int size, int deliveryMode) {
        this(producers, consumers, size, deliveryMode, Taking.DUPS_OK);
    }

    static Flow persistent(int producers, int consumers, int size) {
        return new Flow(producers, consumers, size, DeliveryMode.PERSISTENT);
    }

    static int window(int size) {
        return Math.min(WINDOW, WINDOW_BYTES / size);
    }

    static MessageListener listener(Trial trial, Ledger ledger, int size) {
        Payload payload = new Payload(size);
        return message -> trial.crew().attempt(() -> {
            ledger.arrive(payload.read(message));
            trial.crew().count(1);
        });
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = start(trial);
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    Ledger start(Trial trial) throws JMSException {
        Ledger ledger = new Ledger(window(size));
        for (int i = 0; i < consumers; i++) consume(trial, ledger);
        for (int i = 0; i < producers; i++) produce(trial, ledger);
        return ledger;
    }

    private void produce(Trial trial, Ledger ledger) throws JMSException {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, 0, deliveryMode);
        Payload payload = new Payload(size);
        int block = size > WINDOW_BYTES / WINDOW ? 1 : Math.min(BLOCK, WINDOW / 2 / producers);
        trial.crew().drive(() -> {
            int first = ledger.issue(block);
            for (int i = 0; i < block; i++) trial.send(producer, payload.write(session, first + i));
        });
    }

    void consume(Trial trial, Ledger ledger) throws JMSException {
        consume(trial, trial.connect(), ledger);
    }

    void consume(Trial trial, Connection connection, Ledger ledger) throws JMSException {
        Session session = connection.createSession(false, taking.sessionMode);
        if (taking == Taking.LISTENER) {
            session.createConsumer(trial.queue(session, 0)).setMessageListener(listener(trial, ledger, size));
            return;
        }
        Trial.Source consumer = trial.source(session, 0);
        Payload payload = new Payload(size);
        trial.crew().serve(() -> {
            Message message = Objects.requireNonNull(consumer.receive());
            int sequence = payload.read(message);
            if (taking == Taking.CLIENT) message.acknowledge();
            ledger.arrive(sequence);
            trial.crew().count(1);
        });
    }
}
