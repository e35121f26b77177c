package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Reason;
import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicSession;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicSession;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.transaction.xa.XAResource;

/** A session whose work belongs to the XA branch that it is in. Outside any, it acknowledges and sends at once. */
final class WaybillXaSession extends WaybillSession implements XAQueueSession, XATopicSession {
    private final SessionResource resource;
    private final AtomicBoolean ending = new AtomicBoolean();

    WaybillXaSession(WaybillConnection connection, QueueManager queueManager, Domain domain) {
        super(connection, queueManager, AUTO_ACKNOWLEDGE, domain);
        resource = new SessionResource(queueManager.xaResource());
    }

    @Override
    boolean isInTransaction() {
        return queueManager.xaResource().isAssociated();
    }

    @Override
    void checkMayWork() throws JMSException {
        if (resource.isCallerAbandoned()) {
            throw Failures.of(
                    new MqException(
                            Reason.BACKED_OUT.because(
                                    "the transaction manager has failed this session's XA branch, perhaps at a timeout; start another")));
        }
    }

    @Override
    boolean mayLinger() {
        return true;
    }

    /** Applications close their sessions before the transaction ends, and the conversation's end would back it out. */
    @Override
    void endConversation() throws JMSException {
        if (ending.getAndSet(true)) return;
        connection.keepChannel();
        if (!resource.defer(this::endLate)) end();
    }

    private void endLate() {
        try {
            end();
        } catch (JMSException e) {
            Failures.log("An XA session failed as it closed", e);
        }
    }

    private void end() throws JMSException {
        try {
            super.endConversation();
        } finally {
            connection.releaseChannel();
        }
    }

    @Override
    void endTransaction(boolean commit) throws JMSException {
        checkOpen();
        throw new TransactionInProgressException("only its transaction manager can commit or roll back an XA session");
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return SESSION_TRANSACTED;
    }

    @Override
    public XAResource getXAResource() {
        return resource;
    }

    @Override
    public Session getSession() throws JMSException {
        return session();
    }

    @Override
    public QueueSession getQueueSession() throws JMSException {
        return session();
    }

    @Override
    public TopicSession getTopicSession() throws JMSException {
        return session();
    }
}
