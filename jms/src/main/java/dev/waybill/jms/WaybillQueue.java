package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.Target;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import org.jspecify.annotations.Nullable;

/** A queue's name. */
public class WaybillQueue extends WaybillDestination implements Queue {
    private static final long serialVersionUID = 2L;
    private static final String SCHEME = "queue://";

    /** Empty for the one that the connection is to. */
    final String queueManager;

    WaybillQueue(String queueManager, String name, DestinationOptions options) {
        super(name, options);
        this.queueManager = queueManager;
    }

    /** Takes {@code Q1}, {@code queue:///Q1} or {@code queue://QM1/Q1}, and any options after a question mark. */
    public static WaybillQueue parse(@Nullable String text) throws JMSException {
        if (text == null) throw new InvalidDestinationException("the queue's name is null");
        int query = text.indexOf('?');
        String path = query < 0 ? text : text.substring(0, query);
        int slash = path.startsWith(SCHEME) ? path.indexOf('/', SCHEME.length()) : -1;
        String name = path.substring(slash + 1);
        Outcome outcome = Names.check(name);
        if (outcome.failed()) throw Failures.of(new MqException(outcome));
        return named(
                slash < 0 ? "" : path.substring(SCHEME.length(), slash), name, DestinationOptions.parse(text, query));
    }

    static WaybillQueue named(String queueManager, String name, DestinationOptions options) {
        return name.startsWith(WaybillTemporaryQueue.PREFIX)
                ? new WaybillTemporaryQueue(queueManager, name, options, null)
                : new WaybillQueue(queueManager, name, options);
    }

    /** What to open. */
    final String address() {
        return Names.at(name, queueManager);
    }

    @Override
    final Target openForOutput(WaybillSession session) throws JMSException {
        return session.open(this, Mqi.MQOO_OUTPUT, null);
    }

    @Override
    final boolean isBeside(WaybillDestination other) {
        return other instanceof WaybillQueue queue && queueManager.equals(queue.queueManager);
    }

    /** The URI, if the name alone does not say it all. */
    @Override
    public final String getQueueName() {
        return queueManager.isEmpty() && options.isNone() ? name : toString();
    }

    @Override
    public final String toString() {
        return SCHEME + queueManager + "/" + name + options.query();
    }
}
