package dev.waybill.amqp;

import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transactions.Declare;
import org.apache.qpid.protonj2.types.transactions.Declared;
import org.apache.qpid.protonj2.types.transactions.Discharge;
import org.apache.qpid.protonj2.types.transactions.TxnCapability;
import org.apache.qpid.protonj2.types.transport.AmqpError;

/** The link on which a client declares and discharges transactions. Those still open roll back when it ends. */
final class Coordination extends Inlet {
    Coordination(Container container, Receiver receiver) {
        super(container, receiver);
    }

    @Override
    void start() {
        listen();
        receiver.setTarget(new Coordinator()
                .setCapabilities(
                        TxnCapability.LOCAL_TXN, TxnCapability.MULTI_TXNS_PER_SSN, TxnCapability.MULTI_SSNS_PER_TXN));
        accept();
    }

    @Override
    void received(IncomingDelivery delivery, byte[] payload) throws Refusal {
        Object request = container.reader.valueOf(payload);
        if (request instanceof Declare declare && declare.getGlobalId() == null) {
            settle(delivery, new Declared().setTxnId(container.transactions.declare(this)));
        } else if (request instanceof Discharge discharge) {
            container.transactions.discharge(discharge.getTxnId(), !discharge.getFail(), error -> {
                if (error == null) settle(delivery, Accepted.getInstance());
                else reject(delivery, error);
            });
        } else
            throw new Refusal(
                    AmqpError.NOT_IMPLEMENTED, "only the declare and discharge of local transactions are understood");
    }

    @Override
    void stop() {
        super.stop();
        container.transactions.rollBackAllOf(this);
    }
}
