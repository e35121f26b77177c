package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.Target;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/** A topic string. A subscriber's may have the wildcards {@code #} and {@code +}. */
public class WaybillTopic extends WaybillDestination implements Topic {
    static final String SCHEME = "topic://";

    private static final long serialVersionUID = 1L;

    WaybillTopic(String name, DestinationOptions options) {
        super(name, options);
    }

    /** Takes {@code prices/fruit} or {@code topic://prices/fruit}. Only the second form can have options. */
    public static WaybillTopic parse(@Nullable String text) throws JMSException {
        if (text == null) throw new InvalidDestinationException("the topic's name is null");
        boolean uri = text.startsWith(SCHEME);
        int query = uri ? text.indexOf('?') : -1;
        String name = uri
                ? text.substring(SCHEME.length(), query < 0 ? text.length() : query)
                        .replace("%3F", "?")
                        .replace("%25", "%")
                : text;
        if (name.isBlank()) throw new InvalidDestinationException("the topic's name is blank");
        return named(name, DestinationOptions.parse(text, query));
    }

    static WaybillTopic named(String name, DestinationOptions options) {
        return name.startsWith(WaybillTemporaryTopic.PREFIX)
                ? new WaybillTemporaryTopic(name, options, null)
                : new WaybillTopic(name, options);
    }

    @Override
    Target openForOutput(WaybillSession session) throws JMSException {
        try {
            return session.queueManager.openTopic(dev.waybill.protocol.Topic.of(name), session.connection.publisher());
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    @Override
    final boolean isBeside(WaybillDestination other) {
        return other instanceof WaybillTopic;
    }

    /** The URI, if the name alone does not say it all. */
    @Override
    public final String getTopicName() {
        return options.isNone() ? name : toString();
    }

    @Override
    public final String toString() {
        return SCHEME + name.replace("%", "%25").replace("?", "%3F") + options.query();
    }
}
