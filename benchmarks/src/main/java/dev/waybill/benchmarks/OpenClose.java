package dev.waybill.benchmarks;

import jakarta.jms.Queue;
import jakarta.jms.Session;

/** Creates and closes a consumer and a producer. */
record OpenClose() implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        Queue queue = trial.queue(session, 0);
        trial.crew().drive(() -> {
            session.createConsumer(queue).close();
            session.createProducer(queue).close();
            trial.crew().count(1);
        });
        trial.finish(trial.measure());
    }
}
