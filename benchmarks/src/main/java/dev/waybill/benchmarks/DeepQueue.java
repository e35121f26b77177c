package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;

/** Fills one queue with messages of 1 KB, kills the broker, and then selects the newest. They are left there. */
record DeepQueue(int depth) implements Workload {
    static final String INDEXING = "scale-deep-indexing";
    static final List<String> ROWS =
            List.of("scale-deep-first", "scale-deep-last", "scale-deep-restart", INDEXING, "scale-deep-select");

    private static final int SIZE = 1024;
    private static final int BATCH = 1000;
    private static final int TIMED = 1_000_000;
    private static final int SELECTED = 100_000;

    @Override
    public Workload forWarmUp() {
        return new Batches(1, BATCH);
    }

    @Override
    public void run(Trial trial) throws Exception {
        String broker = trial.broker().label();
        trial.report(fill(trial, 0, TIMED).rate(ROWS.get(0), broker, TIMED));
        fill(trial, TIMED, depth - TIMED);
        trial.report(fill(trial, depth - TIMED, depth).rate(ROWS.get(1), broker, TIMED));
        trial.disconnect();
        trial.report(trial.restart(0, SIZE));

        Stopwatch indexing = select(trial, depth - 1, depth);
        trial.report(new Figure(INDEXING, broker, indexing.seconds(), null, null, ""));
        trial.report(select(trial, depth - 1 - SELECTED, depth - 1).rate(ROWS.get(4), broker, SELECTED));
    }

    private static Stopwatch fill(Trial trial, int from, int to) throws Exception {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(SIZE);
        Stopwatch filling = trial.stopwatch();
        for (int sequence = from; sequence < to; sequence++) {
            Message message = payload.write(session, sequence);
            message.setStringProperty("tag", "t" + sequence);
            producer.send(message);
            if ((sequence + 1) % BATCH == 0) session.commit();
        }
        return filling;
    }

    /** In units of work, so that the figure is not that of the disk's sync. */
    private static Stopwatch select(Trial trial, int from, int to) throws Exception {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        Payload payload = new Payload(SIZE);
        Stopwatch selecting = trial.stopwatch();
        for (int sequence = to - 1; sequence >= from; sequence--) {
            try (MessageConsumer consumer =
                    session.createConsumer(trial.queue(session, 0), Tagged.selector(sequence))) {
                payload.expect(consumer.receive(), sequence);
            }
            if (sequence % BATCH == 0) session.commit();
        }
        session.commit();
        return selecting;
    }
}
