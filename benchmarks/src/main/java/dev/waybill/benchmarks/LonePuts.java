package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Persistent sends of 1 KB that each wait for the disk, with nobody getting until afterwards. */
record LonePuts() implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        Flow flow = new Flow(1, 1, 1024, DeliveryMode.PERSISTENT);
        Ledger ledger = Ledger.unbounded();
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(flow.size());
        trial.crew().drive(() -> {
            producer.send(payload.write(session, ledger.issue(1)));
            trial.crew().count(1);
        });
        Figure figure = trial.measure();
        flow.consume(trial, ledger);
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }
}
