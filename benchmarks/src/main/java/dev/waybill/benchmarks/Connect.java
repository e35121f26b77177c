package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.Session;

/** Connects, makes a session, starts and closes. */
record Connect() implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        trial.crew().drive(() -> {
            try (Connection connection = trial.factory().createConnection()) {
                connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
                connection.start();
            }
            trial.crew().count(1);
        });
        trial.finish(trial.measure());
    }
}
