package dev.waybill.benchmarks;

import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;

/** Fills a queue, kills the broker, and drains the queue after the restart. */
record Backlog(int depth) implements Workload {
    static final String FILL = "backlog-fill";
    static final String RESTART = "backlog-restart";
    static final String DRAIN = "backlog-drain";

    private static final Batches BATCHES = new Batches(1, 1_000);
    private static final int BOUND_SECONDS = 60;

    @Override
    public Workload forWarmUp() {
        return BATCHES;
    }

    @Override
    public void run(Trial trial) throws Exception {
        String broker = trial.broker().label();
        Ledger ledger = Ledger.unbounded();
        Crew.Step sender = BATCHES.sender(trial, ledger, 0);
        Stopwatch filling = trial.stopwatch();
        int sent = 0;
        for (; sent < depth && filling.seconds() < BOUND_SECONDS; sent += BATCHES.batch()) sender.run();
        String shallow = sent < depth ? "bounded: the fill stopped at " + sent + " messages" : "";
        Figure fill = filling.rate(FILL, broker, sent).noting(shallow);
        trial.disconnect();

        Stopwatch restarting = trial.stopwatch();
        trial.broker().end(0, false);
        trial.broker().restart(0);
        Session session = trial.application(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(trial.queue(session, 0));
        Payload payload = new Payload(Batches.SIZE);
        ledger.arrive(payload.read(consumer.receive(Trial.PATIENCE.toMillis())));
        Figure restart = new Figure(RESTART, broker, restarting.seconds(), null, null, shallow);

        Stopwatch draining = trial.stopwatch();
        int received = 1;
        while (received < sent) {
            ledger.arrive(payload.read(consumer.receive(Trial.PATIENCE.toMillis())));
            if (++received % BATCHES.batch() != 0) continue;
            session.commit();
            if (draining.seconds() > BOUND_SECONDS) break;
        }
        Figure drain = draining.rate(DRAIN, broker, received).noting(shallow);
        if (received == sent) trial.finish(fill, restart, drain);
        else
            trial.report(
                    fill, restart, drain.noting("bounded: only " + received + " messages were drained and checked"));
    }
}
