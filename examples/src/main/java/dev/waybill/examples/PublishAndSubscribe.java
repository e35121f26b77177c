package dev.waybill.examples;

import static dev.waybill.protocol.Mqi.MQPMO_RETAIN;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.embedded.EmbeddedQueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Topic;

/** A subscriber with a wildcard is given a retained price, and then a live one. */
public final class PublishAndSubscribe {
    private PublishAndSubscribe() {}

    public static void main(String[] args) throws Exception {
        try (EmbeddedQueueManager qm = EmbeddedQueueManager.builder().start();
                QueueManager client = qm.connect()) {
            client.openTopic(Topic.of("prices/tea")).put(Message.ofText("3"), MQPMO_RETAIN);
            QueueHandle prices = client.subscribe(Operation.Subscribe.to(Topic.of("prices/#")));
            client.openTopic(Topic.of("prices/coffee")).put(Message.ofText("4"));

            for (Delivery price; (price = prices.get(GetOptions.DEFAULT)) != null; )
                System.out.println(price.message().get(Field.TOPIC) + " = "
                        + price.message().text());
        }
    }
}
