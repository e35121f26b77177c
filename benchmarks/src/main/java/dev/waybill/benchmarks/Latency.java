package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLongArray;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Finds the most that a flow can do, then runs it at a fixed half of that. A message's latency runs from when it was due
 * to be sent until it is received, so a stall counts against every send that it held up.
 */
record Latency(Flow flow) implements Workload {
    static final String MOST = "latency-most";
    static final String TIMES = "latency-p";
    /** At half of the most that the best peer can do. */
    static final String RIVAL = TIMES + "99-at-peer";

    static final List<String> ROWS = List.of(MOST, TIMES + "50", TIMES + "99", TIMES + "99.9", RIVAL);

    private static final int SLOTS = 2 * Flow.WINDOW;

    static Optional<Figure> bestPeer(List<Figure> figures) {
        return figures.stream()
                .filter(figure -> figure.row().equals(MOST) && figure.value() != null)
                .max(Comparator.comparingDouble(Figure::valueOrZero));
    }

    @Override
    public Workload forWarmUp() {
        return flow;
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = flow.start(trial);
        double most = trial.measure().valueOrZero();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(trial.figure(MOST, most));

        Histogram own = paced(trial.again(), most / 2);
        for (String percentile : List.of("50", "99", "99.9"))
            trial.report(trial.figure(TIMES + percentile, seconds(own, Double.parseDouble(percentile))));
        double rival = trial.broker().job.rivalRate();
        if (!trial.broker().kind.isWaybill()) trial.report(trial.figure(RIVAL, seconds(own, 99)));
        else trial.report(trial.figure(RIVAL, seconds(paced(trial.again(), (rival > 0 ? rival : most) / 2), 99)));
    }

    private static double seconds(Histogram nanos, double percentile) {
        return nanos.getValueAtPercentile(percentile) / 1e9;
    }

    private Histogram paced(Trial trial, double rate) throws Exception {
        try (trial) {
            Ledger ledger = new Ledger(Flow.WINDOW);
            AtomicLongArray dueBySequence = new AtomicLongArray(SLOTS);
            Recorder latencies = new Recorder(3);
            for (int i = 0; i < flow.consumers(); i++) {
                Trial.Source source = trial.source(trial.application(Session.DUPS_OK_ACKNOWLEDGE), 0);
                Payload payload = new Payload(flow.size());
                trial.crew().serve(() -> {
                    int sequence = payload.read(source.receive());
                    latencies.recordValue(System.nanoTime() - dueBySequence.get(sequence % SLOTS));
                    ledger.arrive(sequence);
                });
            }
            for (int i = 0; i < flow.producers(); i++)
                produce(trial, ledger, dueBySequence, new Metronome(rate / flow.producers(), i));
            trial.warmUp();
            latencies.reset();
            trial.measureAtOnce();
            ledger.awaitAll(Trial.PATIENCE);
            trial.finish();
            return latencies.getIntervalHistogram();
        }
    }

    private void produce(Trial trial, Ledger ledger, AtomicLongArray dueBySequence, Metronome metronome)
            throws JMSException {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(flow.size());
        trial.crew().drive(() -> {
            long dueNanos = metronome.await();
            int sequence = ledger.issue(1);
            dueBySequence.set(sequence % SLOTS, dueNanos);
            trial.send(producer, payload.write(session, sequence));
        });
    }
}
