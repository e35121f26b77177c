package dev.waybill.bridge;

import dev.waybill.client.MqException;
import dev.waybill.protocol.BranchId;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * Joins a branch of the other provider's to a unit of work of Waybill's. The branch is prepared, and the unit of work
 * then records its number as decided. After a failure, the branch with that number is committed and any other is rolled back.
 */
final class Coordinator {
    /** "WBRG" */
    private static final int FORMAT = 0x57425247;

    private static final long WAIT_MILLIS = 3000;
    private static final int TIMEOUT_SECONDS = 120;

    /** The one message on a route's queue of decisions. The id tells its branches from every other route's. */
    private record Decision(String id, long decided, long next) {}

    private final Session own;
    private final XAResource other;
    private final MessageProducer writer;
    private final MessageConsumer reader;
    private Decision last;

    /** Settles whatever an earlier run left. */
    Coordinator(Session own, XAResource other, OwnQueues queues, Bridge.Route route)
            throws JMSException, XAException, MqException, BridgeException {
        String name = queues.decisions(route);
        boolean isNew = queues.ensure(name, true);
        this.own = own;
        this.other = other;
        this.writer = own.createProducer(own.createQueue(name));
        this.reader = own.createConsumer(own.createQueue(name));
        Message found = isNew ? reader.receiveNoWait() : reader.receive(WAIT_MILLIS);
        if (found == null && !queues.isEmpty(name))
            throw new JMSException("an earlier commit on " + name + " is still in doubt");
        last = found == null ? new Decision(UUID.randomUUID().toString().replace("-", ""), 0, 1) : read(found);

        for (Xid xid : other.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN)) {
            BranchId branch = xid.getFormatId() == FORMAT ? BranchId.of(xid) : null;
            if (branch != null && branch.equals(xid(last.decided))) other.commit(xid, false);
            else if (branch != null && Arrays.equals(xid.getBranchQualifier(), xid(0).getBranchQualifier()))
                other.rollback(xid);
        }
        try {
            // One that was never prepared would hold its messages until its timeout.
            other.rollback(xid(last.next));
        } catch (XAException e) {
            if (e.errorCode == XAException.XAER_RMFAIL) throw e;
        }
        last = new Decision(last.id, last.decided, last.next + 1);
        write(last);
        own.commit();
        other.setTransactionTimeout(TIMEOUT_SECONDS);
    }

    void begin() throws XAException {
        other.start(xid(last.next), XAResource.TMNOFLAGS);
    }

    /** Of a branch that has done nothing. */
    void abandon() throws XAException {
        other.end(xid(last.next), XAResource.TMSUCCESS);
        other.rollback(xid(last.next));
    }

    /** Returns whether the branch has anything to commit. */
    boolean prepare() throws XAException {
        other.end(xid(last.next), XAResource.TMSUCCESS);
        return other.prepare(xid(last.next)) == XAResource.XA_OK;
    }

    /** Commits Waybill's unit of work. If that fails, back it out; it can be made and tried again. */
    void decide() throws JMSException, XAException {
        // The put comes first, so that the queue never looks empty.
        Decision next = new Decision(last.id, last.next, last.next + 1);
        write(next);
        Message found = reader.receive(WAIT_MILLIS);
        if (found == null || !read(found).equals(last)) throw new XAException("the last decision is not this run's");
        own.commit();
        last = next;
    }

    void rollBackPrepared() throws XAException {
        other.rollback(xid(last.next));
    }

    void commitDecided() throws XAException {
        other.commit(xid(last.decided), false);
    }

    private BranchId xid(long number) {
        return new BranchId(FORMAT, HexFormat.of().toHexDigits(number) + last.id, last.id);
    }

    private void write(Decision decision) throws JMSException {
        Message message = own.createMessage();
        message.setStringProperty("id", decision.id);
        message.setLongProperty("decided", decision.decided);
        message.setLongProperty("next", decision.next);
        writer.send(message);
    }

    private static Decision read(Message message) throws JMSException {
        return new Decision(
                message.getStringProperty("id"), message.getLongProperty("decided"), message.getLongProperty("next"));
    }
}
