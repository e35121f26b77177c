package dev.waybill.benchmarks;

import dev.waybill.jms.WaybillConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Ten sessions of one connection, each of which sends a non-persistent message to a queue of its own and receives it. */
record SharedSockets(int sharecnv) implements Workload {
    private static final int SESSIONS = 10;

    @Override
    public int queues() {
        return SESSIONS;
    }

    @Override
    public void run(Trial trial) throws Exception {
        String url = "waybill://127.0.0.1:" + trial.broker().ports.get(0);
        Waybill.command(
                trial.broker().ports, "DEFINE CHANNEL(SHARING) CHLTYPE(SVRCONN) REPLACE SHARECNV(" + sharecnv + ")");
        Connection connection = trial.connect(new WaybillConnectionFactory(url + "?channel=SHARING"));
        for (int i = 0; i < SESSIONS; i++) {
            Session session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
            MessageProducer producer = trial.producer(session, i, DeliveryMode.NON_PERSISTENT);
            Trial.Source source = trial.source(session, i);
            Payload payload = new Payload(1024);
            Ledger ledger = Ledger.unbounded();
            trial.crew().drive(() -> {
                producer.send(payload.write(session, ledger.issue(1)));
                ledger.arrive(payload.read(source.receive()));
                trial.crew().count(1);
            });
        }
        trial.finish(trial.measure());
    }
}
