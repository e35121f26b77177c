package dev.waybill.jms;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;

final class WaybillXaContext extends WaybillContext implements XAJMSContext {
    private final WaybillXaConnection connection;

    WaybillXaContext(WaybillXaConnection connection) {
        super(connection, new AtomicInteger(), SESSION_TRANSACTED);
        this.connection = connection;
    }

    @Override
    WaybillSession newSession() throws JMSException {
        return connection.createXASession();
    }

    @Override
    public JMSContext getContext() {
        return this;
    }

    @Override
    public XAResource getXAResource() {
        return Failures.call(() -> ((XASession) session()).getXAResource());
    }
}
