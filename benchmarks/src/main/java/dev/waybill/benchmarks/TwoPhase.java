package dev.waybill.benchmarks;

import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Ids;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.XASession;
import java.util.HexFormat;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Producers that each send one persistent message in an XA branch, prepare it and commit it, while a consumer drains. */
record TwoPhase(int producers) implements Workload {
    private static final int SIZE = 1024;

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(Flow.WINDOW);
        new Flow(0, 1, SIZE, DeliveryMode.PERSISTENT).consume(trial, ledger);
        for (int i = 0; i < producers; i++) produce(trial, ledger);
        Figure figure = trial.measure();
        ledger.awaitAll(Trial.PATIENCE);
        trial.finish(figure);
    }

    private static void produce(Trial trial, Ledger ledger) throws JMSException {
        XASession session = trial.connectForXa().createXASession();
        XAResource resource = session.getXAResource();
        MessageProducer producer = trial.producer(session, 0, DeliveryMode.PERSISTENT);
        Payload payload = new Payload(SIZE);
        trial.crew().drive(() -> {
            Xid xid = new BranchId(1, HexFormat.of().toHexDigits(Ids.uniqueNumber()), "01");
            resource.start(xid, XAResource.TMNOFLAGS);
            producer.send(payload.write(session, ledger.issue(1)));
            resource.end(xid, XAResource.TMSUCCESS);
            resource.prepare(xid);
            resource.commit(xid, false);
        });
    }
}
