package dev.waybill.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.waybill.embedded.EmbeddedQueueManager;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

class WaybillExtensionTest {
    private static final List<EmbeddedQueueManager> SEEN = new ArrayList<>();

    @WaybillTest(scripts = "orders.mqsc", mqsc = "DEFINE QALIAS(SHOP) TARGET(ORDERS)")
    static class Shop {
        private final EmbeddedQueueManager qm;

        Shop(EmbeddedQueueManager qm) {
            this.qm = qm;
        }

        @Test
        void leavesAMessage(ConnectionFactory factory) throws Exception {
            SEEN.add(qm);
            assertThat(qm.mqsc("DISPLAY QLOCAL(ORDERS) ALL")).contains("MAXDEPTH(7)", "CURDEPTH(0)");
            try (JMSContext context = factory.createContext()) {
                context.createProducer().send(context.createQueue("SHOP"), "tea");
            }
        }

        @Nested
        class Inner {
            @Test
            void sharesIt(EmbeddedQueueManager inner) {
                assertThat(inner).isSameAs(qm);
            }
        }
    }

    static class SecondShop extends Shop {
        SecondShop(EmbeddedQueueManager qm) {
            super(qm);
        }
    }

    @WaybillTest(mqsc = "DEFINE QLOCAL(Q) MAXDEPHT(1)")
    static class Misspelt {
        @Test
        void neverRuns() {
            throw new AssertionError("it ran");
        }
    }

    @WaybillTest(scripts = "/absent.mqsc")
    static class Absent extends Misspelt {}

    @Test
    void eachClassHasAFreshQueueManagerWhichIsThenClosed() {
        for (Class<?> type : List.of(Shop.class, SecondShop.class))
            run(type).testEvents().assertStatistics(tests -> tests.succeeded(2).failed(0));
        assertThat(SEEN)
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allSatisfy(qm -> assertThat(qm.data()).doesNotExist());
    }

    @Test
    void aFailedCommandOrAMissingScriptFailsTheClass() {
        assertThat(failureOf(Misspelt.class)).hasMessageContaining("line 1, DEFINE QLOCAL(Q) MAXDEPHT(1)");
        assertThat(failureOf(Absent.class)).hasMessageContaining("no MQSC script /absent.mqsc");
    }

    private static Throwable failureOf(Class<?> type) {
        return run(type)
                .containerEvents()
                .failed()
                .list()
                .get(0)
                .getRequiredPayload(TestExecutionResult.class)
                .getThrowable()
                .orElseThrow();
    }

    private static EngineExecutionResults run(Class<?> type) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(type))
                .execute();
    }
}
