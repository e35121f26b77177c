package dev.waybill.benchmarks;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Ten producers send persistent messages to queues chosen at random, and ten sessions listen to a tenth of them each. */
record Spread(int queues) implements Workload {
    private static final int APPLICATIONS = 10;
    private static final int SIZE = 1024;

    @Override
    public Workload forWarmUp() {
        return new Spread(APPLICATIONS);
    }

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(Flow.WINDOW);
        for (int i = 0; i < APPLICATIONS; i++) listen(trial, ledger, i);
        for (int i = 0; i < APPLICATIONS; i++) produce(trial, ledger, new SplittableRandom(i));
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    private void listen(Trial trial, Ledger ledger, int first) throws JMSException {
        Session session = trial.application(Session.DUPS_OK_ACKNOWLEDGE);
        for (int queue = first; queue < queues; queue += APPLICATIONS)
            session.createConsumer(trial.queue(session, queue)).setMessageListener(Flow.listener(trial, ledger, SIZE));
    }

    private void produce(Trial trial, Ledger ledger, SplittableRandom random) throws JMSException {
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        MessageProducer producer = session.createProducer(null);
        producer.setDeliveryMode(DeliveryMode.PERSISTENT);
        List<Queue> all = new ArrayList<>();
        for (int queue = 0; queue < queues; queue++) all.add(trial.queue(session, queue));
        Payload payload = new Payload(SIZE);
        trial.crew()
                .drive(() -> producer.send(all.get(random.nextInt(queues)), payload.write(session, ledger.issue(1))));
    }
}
