package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;

/** Opens so many connections, each on its own socket, and then passes a message through each while all are held. */
record Crowd(int connections) implements Workload {
    private static final int SIZE = 256;

    @Override
    public Workload forWarmUp() {
        return _ -> {};
    }

    @Override
    public void run(Trial trial) throws Exception {
        Waybill.command(trial.broker().ports, "ALTER CHANNEL(SYSTEM.DEF.SVRCONN) CHLTYPE(SVRCONN) SHARECNV(1)");
        List<Session> sessions = new ArrayList<>();
        while (sessions.size() < connections) sessions.add(trial.application(Session.AUTO_ACKNOWLEDGE));
        Payload payload = new Payload(SIZE);
        for (int sequence = 0; sequence < connections; sequence++) {
            Session session = sessions.get(sequence);
            trial.producer(session, 0, DeliveryMode.NON_PERSISTENT).send(payload.write(session, sequence));
            try (MessageConsumer consumer = session.createConsumer(trial.queue(session, 0))) {
                payload.expect(consumer.receive(), sequence);
            }
        }
        trial.finish(trial.figure(sessions.size(), "connections held, and each used"));
    }
}
