package dev.waybill.benchmarks;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** The percentage of a backlog of 20 ms jobs that goes to the one of three consumers whose way to the leader is slower. */
record Skew() implements Workload {
    private static final int JOBS = 900;
    private static final int JOB_MILLIS = 20;
    private static final int DELAY_EACH_WAY_MILLIS = 2;
    private static final int SIZE = 256;

    @Override
    public Workload forWarmUp() {
        return new Flow(1, 1, SIZE, DeliveryMode.PERSISTENT);
    }

    @Override
    public void run(Trial trial) throws Exception {
        List<Integer> ports = trial.broker().ports;
        int slow = (Waybill.leader(ports) + 1) % Broker.MEMBERS;
        Ledger ledger = Ledger.unbounded();
        LongAdder slowJobs = new LongAdder();
        try (SlowLink link = new SlowLink(ports.get(slow), DELAY_EACH_WAY_MILLIS)) {
            for (int member = 0; member < Broker.MEMBERS; member++) {
                ConnectionFactory factory =
                        Waybill.factoryBy(member == slow ? link.port() : ports.get(member), ports.get(member));
                consume(trial, trial.connect(factory), ledger, member == slow ? slowJobs : new LongAdder());
            }
            Session session = trial.application(Session.SESSION_TRANSACTED);
            MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
            Payload payload = new Payload(SIZE);
            for (int job = 0; job < JOBS; job++) producer.send(payload.write(session, ledger.issue(1)));
            session.commit();
            ledger.awaitAll(Trial.PATIENCE);
            trial.finish(trial.figure(100.0 * slowJobs.sum() / JOBS, "a percentage"));
        }
    }

    private static void consume(Trial trial, Connection connection, Ledger ledger, LongAdder jobs) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(trial.queue(session, 0));
        Payload payload = new Payload(SIZE);
        trial.crew().serve(() -> {
            int sequence = payload.read(consumer.receive());
            Thread.sleep(JOB_MILLIS);
            session.commit();
            jobs.increment();
            ledger.arrive(sequence);
        });
    }
}
