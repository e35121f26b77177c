package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Gets one message at a time from a deep queue, with a new consumer and selector for each.
 *
 * @param old whether to take a random message from the queue and put it again, rather than take one just sent
 */
record Selection(int depth, boolean old, Form form) implements Workload {
    Selection(int depth, boolean old) {
        this(depth, old, Form.EQUAL);
    }

    @Override
    public Workload forWarmUp() {
        return new Selection(1_000, old, form);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = Ledger.unbounded();
        Tagged.fill(trial, ledger, depth, DeliveryMode.NON_PERSISTENT, form);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        Queue queue = trial.queue(session, 0);
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.NON_PERSISTENT);
        Payload payload = new Payload(Tagged.SIZE);
        int[] sequenceByTag = IntStream.range(0, old ? depth : 0).toArray();
        Random random = new Random(depth);
        trial.crew().drive(() -> {
            int next = ledger.issue(1);
            int tag = old ? random.nextInt(depth) : next;
            int wanted = old ? sequenceByTag[tag] : next;
            Message message = form.write(session, payload, next, tag);
            if (!old) producer.send(message);
            try (MessageConsumer consumer = session.createConsumer(queue, form.selector(tag))) {
                payload.expect(consumer.receive(), wanted);
            }
            ledger.arrive(wanted);
            if (old) {
                producer.send(message);
                sequenceByTag[tag] = next;
            }
            trial.crew().count(1);
        });
        Figure figure = trial.measure();
        trial.disconnect();
        Tagged.drain(trial, ledger, depth);
        trial.finish(figure);
    }
}
