package dev.waybill.jms;

import dev.waybill.client.ClientChannel;
import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicSession;

final class WaybillXaConnection extends WaybillConnection implements XAQueueConnection, XATopicConnection {
    WaybillXaConnection(ClientChannel channel, ObjectFilter filter, Domain domain) {
        super(channel, filter, domain);
    }

    @Override
    public WaybillXaSession createXASession() throws JMSException {
        return session(Domain.BOTH);
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return session(Domain.QUEUES);
    }

    @Override
    public XATopicSession createXATopicSession() throws JMSException {
        return session(Domain.TOPICS);
    }

    private synchronized WaybillXaSession session(Domain domain) throws JMSException {
        return adopt(new WaybillXaSession(this, conversation(), domain));
    }
}
