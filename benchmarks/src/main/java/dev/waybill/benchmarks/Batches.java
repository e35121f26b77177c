package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Pairs of applications with a queue each, both committing persistent messages in batches. */
record Batches(int pairs, int batch) implements Workload {
    static final int SIZE = 1024;

    @Override
    public int queues() {
        return pairs;
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(Flow.WINDOW);
        for (int queue = 0; queue < pairs; queue++) {
            trial.crew().serve(receiver(trial, trial.factory(), ledger, queue));
            trial.crew().drive(sender(trial, ledger, queue));
        }
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    /** Connects, and returns the step that sends one batch. */
    Crew.Step sender(Trial trial, Ledger ledger, int queue) throws JMSException {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        MessageProducer producer = trial.producer(session, queue, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(SIZE);
        return () -> {
            int first = ledger.issue(batch);
            for (int i = 0; i < batch; i++) producer.send(payload.write(session, first + i));
            session.commit();
        };
    }

    Crew.Step receiver(Trial trial, ConnectionFactory from, Ledger ledger, int queue) throws JMSException {
        Session session = trial.connect(from).createSession(true, Session.SESSION_TRANSACTED);
        Trial.Source consumer = trial.source(session, queue);
        Payload payload = new Payload(SIZE);
        int[] received = new int[batch];
        return () -> {
            for (int i = 0; i < batch; i++) received[i] = payload.read(consumer.receive());
            session.commit();
            for (int sequence : received) ledger.arrive(sequence);
            trial.crew().count(batch);
        };
    }
}
