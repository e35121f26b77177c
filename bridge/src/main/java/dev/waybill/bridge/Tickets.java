package dev.waybill.bridge;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Routes replies back. A request that crosses is given a new id, and the bridge's own queue for its reply, so a ticket on
 * Waybill remembers what it had before. The first reply uses the ticket up.
 */
record Tickets(Session own, MessageProducer producer, OwnQueues queues) {
    private static final long KEPT_MILLIS = TimeUnit.DAYS.toMillis(1);

    /** With no XA, a reply can come before its ticket has been committed. */
    private static final long WAIT_MILLIS = 1000;

    /** Call this once the copy has been sent, and so has its id. */
    void issue(Message request, Message sent, boolean inbound) throws JMSException {
        Destination replyTo = request.getJMSReplyTo();
        Message ticket = own.createMessage();
        ticket.setBooleanProperty("inbound", inbound);
        ticket.setStringProperty("sentId", sent.getJMSMessageID());
        ticket.setStringProperty("correlation", request.getJMSCorrelationID());
        ticket.setStringProperty("firstId", request.getJMSMessageID());
        if (replyTo instanceof Queue queue) ticket.setStringProperty("queue", queue.getQueueName());
        else ticket.setStringProperty("topic", ((Topic) replyTo).getTopicName());
        producer.send(
                own.createQueue(queues.tickets()),
                ticket,
                DeliveryMode.PERSISTENT,
                Message.DEFAULT_PRIORITY,
                KEPT_MILLIS);
    }

    /** Returns a reply's ticket, having given its copy the correlation id that the requester expects. Null if no request awaits it. */
    @Nullable
    Message redeem(Message copy, boolean inbound) throws JMSException {
        String correlation = copy.getJMSCorrelationID();
        if (correlation == null) return null;
        String literal = "'" + correlation.replace("'", "''") + "'";
        try (MessageConsumer consumer = own.createConsumer(
                own.createQueue(queues.tickets()),
                "(sentId = " + literal + " OR correlation = " + literal + ") AND inbound = " + !inbound)) {
            Message ticket = consumer.receive(WAIT_MILLIS);
            if (ticket == null) return null;
            if (correlation.equals(ticket.getStringProperty("sentId")))
                copy.setJMSCorrelationID(ticket.getStringProperty("firstId"));
            return ticket;
        }
    }

    static Destination destinationOf(Message ticket, Session target) throws JMSException {
        return ticket.propertyExists("queue")
                ? target.createQueue(ticket.getStringProperty("queue"))
                : target.createTopic(ticket.getStringProperty("topic"));
    }
}
