package dev.waybill.jms;

import dev.waybill.protocol.JmsNames;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

final class WaybillTemporaryQueue extends WaybillQueue implements TemporaryQueue {
    static final String PREFIX = JmsNames.TEMPORARY_QUEUE_PREFIX;

    private static final long serialVersionUID = 1L;

    /** Null if this is only the name of one, as a JMSReplyTo is. */
    private final transient @Nullable Holdings owner;

    WaybillTemporaryQueue(String queueManager, String name, DestinationOptions options, @Nullable Holdings owner) {
        super(queueManager, name, options);
        this.owner = owner;
    }

    @Override
    public void delete() throws JMSException {
        if (owner == null) throw Holdings.notTheOriginal(this);
        owner.delete(this);
    }
}
