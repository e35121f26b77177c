package dev.waybill.examples;

import dev.waybill.embedded.EmbeddedQueueManager;
import jakarta.jms.JMSContext;

/** Sends two orders in one transaction through Jakarta Messaging, and selects one after a restart. */
public final class SendAndReceive {
    private SendAndReceive() {}

    public static void main(String[] args) throws Exception {
        try (EmbeddedQueueManager qm = EmbeddedQueueManager.builder()
                        .mqsc("DEFINE QLOCAL(ORDERS)")
                        .start();
                JMSContext context = qm.connectionFactory().createContext(JMSContext.SESSION_TRANSACTED)) {
            var orders = context.createQueue("ORDERS");
            context.createProducer().setProperty("cups", 1).send(orders, "coffee");
            context.createProducer().setProperty("cups", 6).send(orders, "tea");
            context.commit();

            qm.restart();

            System.out.println("The large order is for "
                    + context.createConsumer(orders, "cups > 5").receiveBody(String.class));
            context.commit();
        }
    }
}
