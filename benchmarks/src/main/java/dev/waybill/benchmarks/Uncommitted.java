package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** Kills the broker while it holds so many uncommitted messages of 2 KB, and times its restart. */
record Uncommitted(int messages) implements Workload {
    private static final int SIZE = 2048;

    /** Within the default MAXUMSGS. */
    private static final int IN_A_UNIT = 5_000;

    @Override
    public Workload forWarmUp() {
        return _ -> {};
    }

    @Override
    public void run(Trial trial) throws Exception {
        Payload payload = new Payload(SIZE);
        for (int sent = 0; sent < messages; ) {
            Session session = trial.application(Session.SESSION_TRANSACTED);
            MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
            for (int i = 0; i < IN_A_UNIT; i++) producer.send(payload.write(session, sent++));
            // A call that is answered shows that the puts before it have arrived.
            session.createConsumer(trial.queue(session, 0)).receiveNoWait();
        }
        String status = Waybill.command(trial.broker().ports, "DISPLAY QSTATUS(" + trial.queueName(0) + ") CURDEPTH");
        if (!status.contains("CURDEPTH(" + messages + ")"))
            throw new IllegalStateException("the heap is too small for them all: " + status);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        trial.producer(session, 0, DeliveryMode.PERSISTENT).send(payload.write(session, messages));
        trial.finish(trial.restart(messages, SIZE));
    }
}
