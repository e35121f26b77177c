package dev.waybill.benchmarks;

import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.Enumeration;

/** Messages seen by a browser that goes through a queue again and again. */
record Browsing(int depth) implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = Ledger.unbounded();
        Tagged.fill(trial, ledger, depth);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        Payload payload = new Payload(Tagged.SIZE);
        trial.crew().drive(() -> {
            try (QueueBrowser browser = session.createBrowser(trial.queue(session, 0))) {
                Enumeration<?> messages = browser.getEnumeration();
                for (int sequence = 0; sequence < depth; sequence++) {
                    payload.expect(messages.hasMoreElements() ? (Message) messages.nextElement() : null, sequence);
                    trial.crew().count(1);
                }
            }
        });
        Figure figure = trial.measure();
        Tagged.drain(trial, ledger, depth);
        trial.finish(figure);
    }
}
