package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A queue's name.
 *
 * @param queueManager empty for the one that the connection is to
 */
record WaybillQueue(String queueManager, String name) implements Queue, Serializable {
    private static final String SCHEME = "queue://";

    /** Takes {@code Q1}, {@code queue:///Q1} or {@code queue://QM1/Q1}. */
    static WaybillQueue parse(@Nullable String text) throws JMSException {
        if (text == null) throw new InvalidDestinationException("the queue's name is null");
        int slash = text.startsWith(SCHEME) ? text.indexOf('/', SCHEME.length()) : -1;
        String name = text.substring(slash + 1);
        Outcome outcome = Names.check(name);
        if (outcome.failed()) throw Failures.of(new MqException(outcome));
        return new WaybillQueue(slash < 0 ? "" : text.substring(SCHEME.length(), slash), name);
    }

    /** Another provider's queue stands for the one with its name. */
    static WaybillQueue of(@Nullable Destination destination) throws JMSException {
        if (destination instanceof WaybillQueue own) return own;
        if (destination instanceof Queue foreign) return parse(foreign.getQueueName());
        if (destination instanceof Topic) throw Failures.noTopics();
        throw new InvalidDestinationException("the destination is " + destination + ", and a queue is needed");
    }

    /** The name to open on the queue manager that a session is connected to. */
    String nameOn(QueueManager connected) throws MqException {
        if (queueManager.isEmpty() || queueManager.equals(connected.name())) return name;
        throw new MqException(Reason.UNKNOWN_OBJECT_NAME.because(
                this + " is not on " + connected.name() + "; connect to " + queueManager));
    }

    @Override
    public String getQueueName() {
        return queueManager.isEmpty() ? name : toString();
    }

    @Override
    public String toString() {
        return SCHEME + queueManager + "/" + name;
    }
}
