package dev.waybill.bridge;

import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageProducer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import java.util.Base64;
import java.util.Collections;
import java.util.Enumeration;
import java.util.regex.Pattern;

/** Makes a message again with another provider, using only what the interfaces offer. */
final class Copies {
    /** What a provider sets for itself. */
    private static final Pattern OWN = Pattern.compile("JMSX(?!Group).*|JMS_(?!IBM_).*|JMS_IBM_Put.*|_?_AMQ_.*");

    private Copies() {}

    /** All but the reply's destination and what a send sets. */
    static Message of(Message original, Session target) throws BridgeException, JMSException {
        Message copy = withBodyOf(original, target);
        copy.setJMSCorrelationID(original.getJMSCorrelationID());
        if (original.getJMSType() != null) copy.setJMSType(original.getJMSType());
        for (Enumeration<?> names = original.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            Object value = OWN.matcher(name).matches() ? null : original.getObjectProperty(name);
            if (value == null) continue;
            try {
                copy.setObjectProperty(
                        name.replaceAll("\\P{javaJavaIdentifierPart}", "_"),
                        value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value);
            } catch (JMSException | RuntimeException e) {
                // One provider need not take another's descriptor.
                if (!name.startsWith("JMS_")) throw unusable(original, e);
            }
        }
        return copy;
    }

    /** With the original's persistence, priority and remaining life. */
    static void send(MessageProducer producer, Destination to, Message copy, Message original) throws JMSException {
        long expiry = original.getJMSExpiration();
        producer.send(
                to,
                copy,
                original.getJMSDeliveryMode(),
                Math.min(9, original.getJMSPriority()),
                expiry == 0 ? 0 : Math.max(1, expiry - System.currentTimeMillis()));
    }

    private static Message withBodyOf(Message original, Session target) throws BridgeException, JMSException {
        if (original instanceof TextMessage text) return target.createTextMessage(text.getText());
        if (original instanceof BytesMessage bytes) {
            bytes.reset();
            byte[] body = new byte[Math.toIntExact(bytes.getBodyLength())];
            bytes.readBytes(body);
            BytesMessage copy = target.createBytesMessage();
            copy.writeBytes(body);
            return copy;
        }
        if (original instanceof MapMessage map) {
            MapMessage copy = target.createMapMessage();
            for (Object name : Collections.list((Enumeration<?>) map.getMapNames()))
                copy.setObject((String) name, map.getObject((String) name));
            return copy;
        }
        if (original instanceof StreamMessage stream) return copyOf(stream, target.createStreamMessage());
        if (!(original instanceof ObjectMessage object)) return target.createMessage();
        Serializable body;
        try {
            body = object.getObject();
        } catch (JMSException e) {
            throw unusable(original, e);
        }
        return target.createObjectMessage(body);
    }

    private static Message copyOf(StreamMessage stream, StreamMessage copy) throws JMSException {
        stream.reset();
        try {
            while (true) copy.writeObject(stream.readObject());
        } catch (MessageEOFException end) {
            return copy;
        }
    }

    private static BridgeException unusable(Message original, Exception cause) throws JMSException {
        return new BridgeException("message " + original.getJMSMessageID()
                + " cannot be copied, and is still on its queue: " + cause.getMessage());
    }
}
