package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.junit.WaybillTest;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import org.junit.jupiter.api.Test;

/** How an application's own test uses the JUnit extension. */
@WaybillTest(mqsc = {"DEFINE QLOCAL(ORDERS) BOTHRESH(1) BOQNAME(FAILED)", "DEFINE QLOCAL(FAILED)"})
class OrdersTest {
    @Test
    void anOrderThatIsRolledBackIsSetAside(ConnectionFactory factory) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            context.createProducer().send(context.createQueue("ORDERS"), "tea");
            context.commit();
            context.createConsumer(context.createQueue("ORDERS")).receive();
            context.rollback();

            assertThat(context.createConsumer(context.createQueue("FAILED")).receiveBody(String.class))
                    .isEqualTo("tea");
        }
    }
}
