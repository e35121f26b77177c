package dev.waybill.jms;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.Enumeration;

/** Sends another provider's message by way of a copy, using only what the interfaces offer. */
final class ForeignMessages {
    private ForeignMessages() {}

    static WaybillMessage copy(Message foreign) throws JMSException {
        WaybillMessage copy = withBodyOf(foreign);
        copy.setJMSCorrelationID(foreign.getJMSCorrelationID());
        copy.setJMSReplyTo(foreign.getJMSReplyTo());
        copy.setJMSType(foreign.getJMSType());
        for (Enumeration<?> names = foreign.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            copy.setObjectProperty(name, foreign.getObjectProperty(name));
        }
        return copy;
    }

    /** Gives the original the headers that the send set on its copy. */
    static void stamp(Message foreign, WaybillMessage sent) throws JMSException {
        foreign.setJMSDestination(sent.getJMSDestination());
        foreign.setJMSDeliveryMode(sent.getJMSDeliveryMode());
        foreign.setJMSPriority(sent.getJMSPriority());
        foreign.setJMSMessageID(sent.getJMSMessageID());
        foreign.setJMSTimestamp(sent.getJMSTimestamp());
        foreign.setJMSExpiration(sent.getJMSExpiration());
        foreign.setJMSDeliveryTime(sent.getJMSDeliveryTime());
    }

    private static WaybillMessage withBodyOf(Message foreign) throws JMSException {
        if (foreign instanceof TextMessage text) {
            WaybillTextMessage copy = new WaybillTextMessage();
            copy.setText(text.getText());
            return copy;
        }
        if (foreign instanceof ObjectMessage object) {
            WaybillObjectMessage copy = new WaybillObjectMessage();
            copy.setObject(object.getObject());
            return copy;
        }
        if (foreign instanceof BytesMessage bytes) return copyBytes(bytes);
        if (foreign instanceof MapMessage map) return copyMap(map);
        if (foreign instanceof StreamMessage stream) return copyStream(stream);
        return new WaybillMessage();
    }

    private static WaybillMessage copyBytes(BytesMessage foreign) throws JMSException {
        foreign.reset();
        byte[] body = new byte[Math.toIntExact(foreign.getBodyLength())];
        foreign.readBytes(body);
        foreign.reset();
        WaybillBytesMessage copy = new WaybillBytesMessage();
        copy.writeBytes(body);
        return copy;
    }

    private static WaybillMessage copyMap(MapMessage foreign) throws JMSException {
        WaybillMapMessage copy = new WaybillMapMessage();
        for (Enumeration<?> names = foreign.getMapNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            copy.setObject(name, foreign.getObject(name));
        }
        return copy;
    }

    private static WaybillMessage copyStream(StreamMessage foreign) throws JMSException {
        WaybillStreamMessage copy = new WaybillStreamMessage();
        foreign.reset();
        try {
            while (true) copy.writeObject(foreign.readObject());
        } catch (MessageEOFException end) {
            foreign.reset();
            return copy;
        }
    }
}
