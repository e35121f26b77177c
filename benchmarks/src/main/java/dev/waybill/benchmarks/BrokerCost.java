package dev.waybill.benchmarks;

import java.time.Duration;
import java.util.Locale;

/** A flow with a second figure: its messages for each second of processor time that the broker's process uses. */
record BrokerCost(Flow flow) implements Workload {
    /** Ends the second figure's name. */
    static final String ROW = "-cpu";

    static final double TARGET = 2;

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = flow.start(trial);
        trial.warmUp();
        Duration usedBefore = trial.broker().processorTime();
        long countedBefore = trial.crew().counted();
        Figure rate = trial.measureAtOnce();
        double seconds = trial.broker().processorTime().minus(usedBefore).toNanos() / 1e9;
        double messages = trial.crew().counted() - countedBefore;
        ledger.awaitAll(Trial.PATIENCE);
        String each =
                String.format(Locale.ROOT, "%.1f µs of the broker's CPU for each message", 1e6 * seconds / messages);
        trial.finish(rate, new Figure(rate.row() + ROW, rate.broker(), messages / seconds, null, null, each));
    }
}
