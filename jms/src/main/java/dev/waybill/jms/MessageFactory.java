package dev.waybill.jms;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The part of a session that makes messages. */
abstract class MessageFactory implements Session {
    abstract void checkOpen() throws JMSException;

    @Override
    public final Message createMessage() throws JMSException {
        checkOpen();
        return new WaybillMessage();
    }

    @Override
    public final BytesMessage createBytesMessage() throws JMSException {
        checkOpen();
        return new WaybillBytesMessage();
    }

    @Override
    public final MapMessage createMapMessage() throws JMSException {
        checkOpen();
        return new WaybillMapMessage();
    }

    @Override
    public final StreamMessage createStreamMessage() throws JMSException {
        checkOpen();
        return new WaybillStreamMessage();
    }

    @Override
    public final ObjectMessage createObjectMessage() throws JMSException {
        checkOpen();
        return new WaybillObjectMessage();
    }

    @Override
    public final ObjectMessage createObjectMessage(@Nullable Serializable object) throws JMSException {
        ObjectMessage message = createObjectMessage();
        message.setObject(object);
        return message;
    }

    @Override
    public final TextMessage createTextMessage() throws JMSException {
        checkOpen();
        return new WaybillTextMessage();
    }

    @Override
    public final TextMessage createTextMessage(@Nullable String text) throws JMSException {
        TextMessage message = createTextMessage();
        message.setText(text);
        return message;
    }
}
