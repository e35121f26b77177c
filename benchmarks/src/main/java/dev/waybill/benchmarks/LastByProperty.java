package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;

/**
 * Finds the last of a queue's persistent messages by a property. It browses, so that the message stays where it lies.
 *
 * @param offloaded whether all are first pushed out of memory, to body files
 */
record LastByProperty(int depth, boolean offloaded) implements Workload {
    /** Mebibytes that senders cannot put until a checkpoint has written out all that came before. */
    private static final int BALLAST = 300;

    @Override
    public int queues() {
        return 2;
    }

    @Override
    public Workload forWarmUp() {
        return new LastByProperty(1, false);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = Ledger.unbounded();
        Tagged.fill(trial, ledger, depth, DeliveryMode.PERSISTENT, Form.EQUAL);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        if (offloaded) passBallast(trial, session);
        Queue queue = trial.queue(session, 0);
        Payload payload = new Payload(Tagged.SIZE);
        trial.crew().drive(() -> {
            try (QueueBrowser browser = session.createBrowser(queue, Tagged.selector(depth - 1))) {
                payload.expect((Message) browser.getEnumeration().nextElement(), depth - 1);
            }
            trial.crew().count(1);
        });
        Figure figure = trial.measure();
        Tagged.drain(trial, ledger, depth);
        trial.finish(figure);
    }

    private static void passBallast(Trial trial, Session session) throws JMSException {
        Payload payload = new Payload(1 << 20);
        MessageProducer producer = trial.producer(session, 1, DeliveryMode.PERSISTENT);
        for (int i = 0; i < BALLAST; i++) producer.send(payload.write(session, i));
        try (MessageConsumer consumer = session.createConsumer(trial.queue(session, 1))) {
            for (int i = 0; i < BALLAST; i++) payload.expect(consumer.receive(), i);
        }
    }
}
