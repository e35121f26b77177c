package dev.waybill.jms;

import jakarta.jms.JMSException;

/** Where received messages came from. One serves all the messages of a consumer or a browser. */
record Source(Acknowledger session, WaybillDestination destination, String queueManager, ObjectFilter filter) {
    @FunctionalInterface
    interface Acknowledger {
        void acknowledge() throws JMSException;
    }
}
