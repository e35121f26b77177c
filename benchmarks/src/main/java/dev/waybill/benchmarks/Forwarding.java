package dev.waybill.benchmarks;

import jakarta.jms.ConnectionFactory;

/** Batches that are put on one broker and got from a second, by way of a channel or a core bridge. */
record Forwarding(Batches batches) implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        if (trial.broker().kind.isWaybill()) Waybill.forward(trial.queueName(0), trial.broker().ports);
        ConnectionFactory farEnd = trial.broker().farEnd();
        Ledger ledger = new Ledger(Flow.WINDOW);
        trial.crew().serve(batches.receiver(trial, farEnd, ledger, 0));
        trial.crew().drive(batches.sender(trial, ledger, 0));
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finishAt(farEnd, figure);
    }
}
