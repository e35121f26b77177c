package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * The stream of non-persistent messages, where accounting costs most, as a percentage of the same with none. Two queue
 * managers take turns of a quarter of a second, since the machine drifts by more than the difference.
 */
record AccountingCost() implements Workload {
    private static final Flow STREAM = new Flow(2, 2, 256, DeliveryMode.NON_PERSISTENT);
    private static final long TURN_NANOS = 250_000_000;
    private static final int BLOCK = 100;
    private static final int SECONDS = 30;

    /** Neither is warmed up before the other. */
    @Override
    public Workload forWarmUp() {
        return trial -> {};
    }

    @Override
    public void run(Trial trial) throws Exception {
        try (BrokerProcess baseline = trial.broker().twin("-Dwaybill.benchmark.unmetered=true")) {
            List<Ledger> ledgers = List.of(new Ledger(Flow.WINDOW), new Ledger(Flow.WINDOW));
            LongAdder metered = stream(trial, trial.factory(), ledgers.get(0), 0);
            LongAdder unmetered = stream(trial, Waybill.factory(baseline.ports), ledgers.get(1), 1);
            TimeUnit.SECONDS.sleep(SECONDS);
            metered.reset();
            unmetered.reset();
            TimeUnit.SECONDS.sleep(SECONDS);
            double percentage = 100.0 * metered.sum() / unmetered.sum();
            trial.crew().finishDriving();
            for (Ledger ledger : ledgers) ledger.awaitAll(Trial.PATIENCE);
            trial.finish(trial.figure(percentage, "a percentage of the rate with no accounting"));
        }
    }

    private static LongAdder stream(Trial trial, ConnectionFactory factory, Ledger ledger, int turn)
            throws JMSException {
        LongAdder sent = new LongAdder();
        for (int i = 0; i < STREAM.producers(); i++) {
            STREAM.consume(trial, trial.connect(factory), ledger);
            Session session = trial.connect(factory).createSession(Session.AUTO_ACKNOWLEDGE);
            MessageProducer producer = trial.producer(session, 0, STREAM.deliveryMode());
            Payload payload = new Payload(STREAM.size());
            trial.crew().drive(() -> {
                long now = System.nanoTime();
                if (Math.floorMod(Math.floorDiv(now, TURN_NANOS), 2) != turn)
                    TimeUnit.NANOSECONDS.sleep(TURN_NANOS - Math.floorMod(now, TURN_NANOS));
                int first = ledger.issue(BLOCK);
                for (int j = 0; j < BLOCK; j++) producer.send(payload.write(session, first + j));
                sent.add(BLOCK);
            });
        }
        return sent;
    }
}
