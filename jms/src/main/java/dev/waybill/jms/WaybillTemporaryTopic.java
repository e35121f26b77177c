package dev.waybill.jms;

import dev.waybill.client.Target;
import dev.waybill.protocol.JmsNames;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryTopic;
import org.jspecify.annotations.Nullable;

final class WaybillTemporaryTopic extends WaybillTopic implements TemporaryTopic {
    static final String PREFIX = JmsNames.TEMPORARY_TOPIC_PREFIX;

    private static final long serialVersionUID = 1L;

    /** Null if this is only the name of one, as a JMSReplyTo is. */
    private final transient @Nullable Holdings owner;

    WaybillTemporaryTopic(String name, DestinationOptions options, @Nullable Holdings owner) {
        super(name, options);
        this.owner = owner;
    }

    @Override
    Target openForOutput(WaybillSession session) throws JMSException {
        if (owner != null && !owner.has(this)) throw new InvalidDestinationException(this + " has been deleted");
        return super.openForOutput(session);
    }

    @Override
    public void delete() throws JMSException {
        if (owner == null) throw Holdings.notTheOriginal(this);
        owner.delete(this);
    }
}
