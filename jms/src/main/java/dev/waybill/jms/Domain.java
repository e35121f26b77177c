package dev.waybill.jms;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;

/** Which destinations a connection or a session is for. */
enum Domain {
    BOTH,
    QUEUES,
    TOPICS;

    void checkQueues() throws JMSException {
        if (this == TOPICS) throw new IllegalStateException("a TopicSession has no queues; use createSession");
    }

    void checkTopics() throws JMSException {
        if (this == QUEUES)
            throw new IllegalStateException(
                    "a QueueSession or QueueConnection has no topics; use a Session or Connection");
    }
}
