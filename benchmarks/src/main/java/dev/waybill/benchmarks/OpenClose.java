package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.Queue;
import jakarta.jms.Session;

/**
 * Creates and closes a consumer and a producer.
 *
 * @param everywhere whether to do so on each member of a group at once
 */
record OpenClose(boolean everywhere) implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        for (int member = 0; member < (everywhere ? Broker.MEMBERS : 1); member++) {
            Connection connection =
                    trial.connect(everywhere ? Waybill.groupFactory(trial.broker().ports, member) : trial.factory());
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            Queue queue = trial.queue(session, 0);
            trial.crew().drive(() -> {
                session.createConsumer(queue).close();
                session.createProducer(queue).close();
                trial.crew().count(1);
            });
        }
        trial.finish(trial.measure());
    }
}
