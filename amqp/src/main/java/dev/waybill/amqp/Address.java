package dev.waybill.amqp;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsNames;
import dev.waybill.protocol.Operation;
import org.apache.qpid.protonj2.types.Symbol;
import org.jspecify.annotations.Nullable;

/** What an AMQP address names: a topic string, or a queue and perhaps its queue manager. */
record Address(boolean isTopic, String name, String queueManager) {
    static final String TOPIC_SCHEME = "topic://";
    static final Symbol TOPIC = Symbol.valueOf("topic");
    private static final Symbol TEMPORARY_TOPIC = Symbol.valueOf("temporary-topic");
    private static final String QUEUE_SCHEME = "queue://";

    /** @param topic whether the client has said in some other way that a bare address is a topic */
    static Address parse(String text, boolean topic) {
        if (text.startsWith(TOPIC_SCHEME)) return topic(text.substring(TOPIC_SCHEME.length()));
        if (text.startsWith(QUEUE_SCHEME)) {
            String path = text.substring(QUEUE_SCHEME.length());
            int slash = path.indexOf('/');
            return slash < 0 ? queue(path) : new Address(false, path.substring(slash + 1), path.substring(0, slash));
        }
        return topic || text.startsWith(JmsNames.TEMPORARY_TOPIC_PREFIX) ? topic(text) : queue(text);
    }

    static boolean asksForTopic(Symbol @Nullable [] capabilities) {
        return Container.has(capabilities, TOPIC) || Container.has(capabilities, TEMPORARY_TOPIC);
    }

    static Address topic(String string) {
        return new Address(true, string, "");
    }

    static Address queue(String text) {
        int at = text.indexOf('@');
        return at < 0
                ? new Address(false, text, "")
                : new Address(false, text.substring(0, at), text.substring(at + 1));
    }

    /** Makes a temporary queue, which lasts as long as its handle. */
    static Operation temporaryQueue(int options, String selector) {
        return new Operation.OpenModel(
                JmsNames.TEMPORARY_MODEL, JmsNames.TEMPORARY_QUEUE_PREFIX + "*", options, selector);
    }

    /** As a client of this queue manager writes it. For a queue, that is also the name to open. */
    String at(String here) {
        if (isTopic) return isTemporary() ? name : TOPIC_SCHEME + name;
        return queueManager.isEmpty() || queueManager.equals(here) ? name : name + "@" + queueManager;
    }

    /** The JMS mapping's number for this kind of destination. */
    byte jmsType() {
        return (byte) ((isTopic ? 1 : 0) + (isTemporary() ? 2 : 0));
    }

    static boolean isTopicType(@Nullable Object jmsType) {
        return jmsType instanceof Number type && (type.intValue() & 1) == 1;
    }

    /** A topic as {@link Field#JMS_REPLY_TO} holds it. */
    String uri() {
        return TOPIC_SCHEME + name.replace("%", "%25").replace("?", "%3F");
    }

    /** The topic in a {@link Field#JMS_REPLY_TO}, less its options. */
    static Address ofUri(String uri) {
        return topic(uri.substring(TOPIC_SCHEME.length())
                .split("\\?", 2)[0]
                .replace("%3F", "?")
                .replace("%25", "%"));
    }

    private boolean isTemporary() {
        return name.startsWith(isTopic ? JmsNames.TEMPORARY_TOPIC_PREFIX : JmsNames.TEMPORARY_QUEUE_PREFIX);
    }
}
