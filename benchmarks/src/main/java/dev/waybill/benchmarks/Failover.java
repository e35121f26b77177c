package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The longest that a send waits while a group's leader is ended, three times over.
 *
 * @param planned whether the leader is stopped, and not killed
 */
record Failover(String row, boolean planned) implements Workload {
    static final String ROWS = "stall-";

    private static final int ROUNDS = 3;
    private static final int SIZE = 1024;
    private static final long WATCH_MILLIS = 3000;

    @Override
    public Workload forWarmUp() {
        return new Flow(1, 1, SIZE, DeliveryMode.PERSISTENT);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(Flow.WINDOW);
        AtomicLong longestNanos = new AtomicLong();
        receive(trial, ledger);
        send(trial, ledger, longestNanos);
        long worstNanos = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Thread.sleep(WATCH_MILLIS);
            int leader = Waybill.leader(trial.broker().ports);
            longestNanos.set(0);
            trial.broker().end(leader, planned);
            Thread.sleep(WATCH_MILLIS);
            // A send that is still waiting has not been counted yet.
            for (long sends = trial.crew().counted();
                    sends == trial.crew().counted();
                    trial.crew().check()) Thread.sleep(1);
            worstNanos = Math.max(worstNanos, longestNanos.get());
            trial.broker().restart(leader);
        }
        trial.crew().finishDriving();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(new Figure(row, trial.broker().label(), worstNanos / 1e9, null, null, ""));
    }

    private static void send(Trial trial, Ledger ledger, AtomicLong longestNanos) throws Exception {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(SIZE);
        trial.crew().drive(() -> {
            long start = System.nanoTime();
            producer.send(payload.write(session, ledger.issue(1)));
            longestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
            trial.crew().count(1);
        });
    }

    private static void receive(Trial trial, Ledger ledger) throws Exception {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(trial.queue(session, 0));
        Payload payload = new Payload(SIZE);
        trial.crew().serve(() -> {
            int sequence = payload.read(consumer.receive());
            try {
                session.commit();
                ledger.arrive(sequence);
            } catch (TransactionRolledBackException comesAgain) {
                // The ledger shows whether that was true.
            }
        });
    }
}
