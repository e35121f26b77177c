package dev.waybill.benchmarks;

import jakarta.jms.Session;
import java.time.Duration;

/** The broker's processor time in a minute, while selective listeners wait past 200 messages that match none. */
record IdleWaiters(int listeners) implements Workload {
    private static final int UNWANTED = 200;
    private static final int SECONDS = 20;

    @Override
    public Workload forWarmUp() {
        return new LastByProperty(1, false);
    }

    @Override
    public int queues() {
        return 2;
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = Ledger.unbounded();
        Tagged.fill(trial, ledger, UNWANTED);
        for (int tag = UNWANTED; tag < UNWANTED + listeners; tag++) {
            Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
            session.createConsumer(trial.queue(session, 0), Tagged.selector(tag))
                    .setMessageListener(Tagged.listener(trial, ledger, tag, sequence -> sequence));
        }
        Duration used = trial.broker().processorTimeAtRest(SECONDS);
        Tagged.drain(trial, ledger, UNWANTED);
        trial.finish(trial.figure(used.toMillis() * 60.0 / SECONDS, "milliseconds of processor time in a minute"));
    }
}
