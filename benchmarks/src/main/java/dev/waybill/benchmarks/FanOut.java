package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Non-persistent publications that every subscriber gets, each on its own connection. It counts the copies that arrive. */
record FanOut(int subscribers) implements Workload {
    private static final int SIZE = 1024;
    private static final int IN_FLIGHT = 1000;

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(IN_FLIGHT);
        AtomicIntegerArray copies = new AtomicIntegerArray(2 * IN_FLIGHT);
        for (int i = 0; i < subscribers; i++) subscribe(trial, ledger, copies);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(trial.topic(session));
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        Payload payload = new Payload(SIZE);
        trial.crew().drive(() -> producer.send(payload.write(session, ledger.issue(1))));
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    private void subscribe(Trial trial, Ledger ledger, AtomicIntegerArray copies) throws JMSException {
        Session session = trial.application(Session.DUPS_OK_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(trial.topic(session));
        Payload payload = new Payload(SIZE);
        AtomicInteger next = new AtomicInteger();
        trial.crew().serve(() -> {
            int sequence = next.getAndIncrement();
            payload.expect(consumer.receive(), sequence);
            if (copies.incrementAndGet(sequence % copies.length()) % subscribers == 0) ledger.arrive(sequence);
            trial.crew().count(1);
        });
    }
}
