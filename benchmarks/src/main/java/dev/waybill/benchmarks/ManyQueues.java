package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Kills a broker that has so many queues, each with a persistent message, and times its restart. */
record ManyQueues(int count) implements Workload {
    private static final int SIZE = 1024;

    @Override
    public Workload forWarmUp() {
        return _ -> {};
    }

    @Override
    public void run(Trial trial) throws Exception {
        // Not by the start's script, which the restart would run again.
        for (int queue = 1; queue < count; queue++)
            Waybill.command(trial.broker().ports, "DEFINE QLOCAL(" + trial.queueName(queue) + ")");
        Payload payload = new Payload(SIZE);
        Session sending = trial.application(Session.SESSION_TRANSACTED);
        for (int queue = 0; queue < count; queue++) {
            try (MessageProducer producer = trial.producer(sending, queue, DeliveryMode.PERSISTENT)) {
                producer.send(payload.write(sending, queue));
            }
        }
        sending.commit();
        trial.disconnect();
        Figure restart = trial.restart(0, SIZE);
        Session session = trial.application(Session.DUPS_OK_ACKNOWLEDGE);
        for (int queue = 1; queue < count; queue++) {
            try (MessageConsumer consumer = session.createConsumer(trial.queue(session, queue))) {
                payload.expect(consumer.receiveNoWait(), queue);
            }
        }
        trial.finish(restart);
    }
}
