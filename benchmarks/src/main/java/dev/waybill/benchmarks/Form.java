package dev.waybill.benchmarks;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;

/** A kind of selector that picks one {@link Tagged} message. */
enum Form {
    EQUAL,
    RANGE,
    /** On references that all start alike, as real ones do. */
    LIKE,
    OR;

    String selector(int tag) {
        return switch (this) {
            case EQUAL -> Tagged.selector(tag);
            case RANGE -> "quantity >= " + tag + " AND quantity < " + (tag + 1);
            case LIKE -> "reference LIKE 'ORDER-" + tag + "-%'";
            case OR -> "weight = " + tag + " OR tag = 'u" + tag + "'";
        };
    }

    Message write(Session session, Payload payload, int sequence, int tag) throws JMSException {
        Message message = Tagged.write(session, payload, sequence, tag);
        if (this == LIKE) message.setStringProperty("reference", "ORDER-" + tag + "-GB");
        return message;
    }
}
