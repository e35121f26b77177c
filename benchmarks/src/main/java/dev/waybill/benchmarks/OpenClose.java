package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.Queue;
import jakarta.jms.Session;

/**
 * Creates and closes a consumer and a producer.
 *
 * @param members on how many members of a group to do so at once, or 0 for wherever the clients usually are
 */
record OpenClose(int members) implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        for (int member = 0; member < Math.max(1, members); member++) {
            Connection connection =
                    trial.connect(members > 0 ? Waybill.groupFactory(trial.broker().ports, member) : trial.factory());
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
