package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.waybill.client.QueueManager;
import dev.waybill.embedded.EmbeddedQueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.junit.WaybillTest;
import jakarta.jms.JMSContext;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.jms.core.JmsTemplate;

@WaybillTest(mqsc = "DEFINE QLOCAL(ORDERS)")
class OrdersTest {
    @EnableAutoConfiguration
    static class Shop {}

    @Test
    void theClientConnects(EmbeddedQueueManager qm) throws Exception {
        try (QueueManager client = QueueManager.connect(qm.url())) {
            assertEquals("QM1", client.name());
        }
    }

    @Test
    void whatSpringSendsTheProviderReceives(EmbeddedQueueManager qm) {
        try (var spring = new SpringApplicationBuilder(Shop.class).run("--waybill.url=" + qm.url());
                JMSContext context = new WaybillConnectionFactory(qm.url()).createContext()) {
            spring.getBean(JmsTemplate.class).convertAndSend("ORDERS", "tea");
            assertEquals(
                    "tea", context.createConsumer(context.createQueue("ORDERS")).receiveBody(String.class, 60_000));
        }
    }
}
