package dev.waybill.jms;

import dev.waybill.client.Target;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.io.Serializable;
import javax.naming.Reference;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/** A queue or a topic, with the options of its URI. It is a name alone, and so serves on any connection. */
public abstract class WaybillDestination implements Destination, Serializable, Referenceable {
    private static final long serialVersionUID = 1L;

    final String name;
    final DestinationOptions options;

    WaybillDestination(String name, DestinationOptions options) {
        this.name = name;
        this.options = options;
    }

    /** Another provider's destination stands for the one with its name. */
    static WaybillDestination of(@Nullable Destination destination) throws JMSException {
        if (destination instanceof WaybillDestination own) return own;
        if (destination instanceof Queue foreign) return WaybillQueue.parse(foreign.getQueueName());
        if (destination instanceof Topic foreign) return WaybillTopic.parse(foreign.getTopicName());
        throw new InvalidDestinationException(
                "the destination is " + destination + ", and a queue or a topic is needed");
    }

    static WaybillDestination ofUri(String uri) throws JMSException {
        return uri.startsWith(WaybillTopic.SCHEME) ? WaybillTopic.parse(uri) : WaybillQueue.parse(uri);
    }

    abstract Target openForOutput(WaybillSession session) throws JMSException;

    final boolean isTemporary() {
        return this instanceof TemporaryQueue || this instanceof TemporaryTopic;
    }

    @Override
    public final Reference getReference() {
        return WaybillObjectFactory.referenceTo(this);
    }

    /** Options count, since frameworks keep a producer for each distinct destination. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof WaybillDestination that
                && name.equals(that.name)
                && options.equals(that.options)
                && isBeside(that);
    }

    /** Whether the same name would mean the same thing. */
    abstract boolean isBeside(WaybillDestination other);

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    /** The URI. */
    @Override
    public abstract String toString();
}
