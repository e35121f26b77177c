package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * How long a lone persistent send can take while checkpoints and compaction run. Of a steady stream, three messages in
 * four are got once they have reached a body file and the fourth stays, so every file comes to be rewritten.
 */
record Pause() implements Workload {
    static final String TIMES = "pause-";
    static final List<String> ROWS = List.of(TIMES + "p99.9", TIMES + "longest");

    private static final int PASSING = 0;
    private static final int STAYING = 1;
    private static final int PROBED = 2;
    private static final int BATCH = 100;
    private static final int BATCHES_A_SECOND = 100;
    private static final int LAG = 50_000;
    private static final Duration TIME = Duration.ofSeconds(30);

    @Override
    public int queues() {
        return 3;
    }

    @Override
    public Workload forWarmUp() {
        return new Batches(1, BATCH);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = Ledger.unbounded();
        Recorder sends = new Recorder(3);
        int[] depths = new int[queues()];
        churn(trial, ledger, depths);
        probe(trial, ledger, depths, sends);
        trial.crew().runFor(TIME.dividedBy(3));
        sends.reset();
        trial.crew().runFor(TIME);
        trial.crew().finishDriving();
        Histogram nanos = sends.getIntervalHistogram();

        trial.disconnect();
        for (int queue = 0; queue < queues(); queue++)
            Tagged.take(trial, ledger, queue, depths[queue], new Payload(Batches.SIZE));
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(
                trial.figure(ROWS.get(0), nanos.getValueAtPercentile(99.9) / 1e9),
                trial.figure(ROWS.get(1), nanos.getMaxValue() / 1e9));
    }

    private static void churn(Trial trial, Ledger ledger, int[] depths) throws JMSException {
        Session session = trial.application(Session.SESSION_TRANSACTED);
        List<MessageProducer> producers = List.of(
                trial.producer(session, PASSING, DeliveryMode.PERSISTENT),
                trial.producer(session, STAYING, DeliveryMode.PERSISTENT));
        MessageConsumer consumer = session.createConsumer(trial.queue(session, PASSING));
        Payload payload = new Payload(Batches.SIZE);
        Metronome metronome = new Metronome(BATCHES_A_SECOND, 0);
        trial.crew().drive(() -> {
            metronome.await();
            for (int i = 0; i < BATCH; i++) {
                int queue = i % 4 == 0 ? STAYING : PASSING;
                producers.get(queue).send(payload.write(session, ledger.issue(1)));
                depths[queue]++;
            }
            for (; depths[PASSING] > LAG; depths[PASSING]--) ledger.arrive(payload.read(consumer.receive()));
            session.commit();
        });
    }

    private static void probe(Trial trial, Ledger ledger, int[] depths, Recorder sends) throws JMSException {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, PROBED, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(Batches.SIZE);
        Metronome metronome = new Metronome(500, 0);
        trial.crew().drive(() -> {
            metronome.await();
            long startNanos = System.nanoTime();
            producer.send(payload.write(session, ledger.issue(1)));
            sends.recordValue(System.nanoTime() - startNanos);
            depths[PROBED]++;
        });
    }
}
