package dev.waybill.spring;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.embedded.EmbeddedQueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;

class WaybillAutoConfigurationTest {
    @EnableAutoConfiguration
    static class Sender {}

    @EnableAutoConfiguration
    static class Shop {
        final BlockingQueue<String> orders = new LinkedBlockingQueue<>();

        @JmsListener(destination = "ORDERS")
        void take(String order) {
            orders.add(order);
        }
    }

    @Test
    void aTemplateAndAListenerUseAnEmbeddedQueueManagerThatEndsWithTheContext() throws Exception {
        Path data;
        try (var context =
                run(Shop.class, "waybill.embedded.enabled=true", "waybill.embedded.mqsc=classpath:orders.mqsc")) {
            context.getBean(JmsTemplate.class).convertAndSend("ORDERS", "tea");
            assertThat(context.getBean(Shop.class).orders.take()).isEqualTo("tea");
            assertThat(context.getBean(ConnectionFactory.class)).isInstanceOf(CachingConnectionFactory.class);
            data = context.getBean(EmbeddedQueueManager.class).data();
        }
        assertThat(data).doesNotExist();
    }

    @Test
    void theUserIsAppliedAndHealthFollowsTheQueueManager() throws Exception {
        try (EmbeddedQueueManager qm = EmbeddedQueueManager.builder()
                        .name("SHOP")
                        .mqsc("DEFINE QLOCAL(ORDERS)")
                        .start();
                QueueManager client = qm.connect();
                var context =
                        run(Sender.class, "waybill.url=" + qm.url(), "waybill.user=clerk", "waybill.password=secret")) {
            context.getBean(JmsTemplate.class).convertAndSend("ORDERS", "tea");
            assertThat(client.open("ORDERS", MQOO_INPUT_SHARED)
                            .get(GetOptions.DEFAULT)
                            .message()
                            .get(Field.USER_IDENTIFIER))
                    .isEqualTo("clerk");
            HealthIndicator indicator = context.getBean("waybillHealthIndicator", HealthIndicator.class);
            assertThat(indicator.health().getDetails()).containsEntry("queueManager", "SHOP");
            qm.stop();
            Health down = indicator.health();
            assertThat(down.getStatus()).isEqualTo(Status.DOWN);
            assertThat(down.getDetails()).containsEntry("reason", 2538);
            qm.start();
            assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
        }
    }

    @Test
    void theCacheAndTheIndicatorCanBeTurnedOff() {
        try (var context = run(
                Sender.class,
                "waybill.url=waybill-embedded://NONE",
                "waybill.allowed-packages=com.shop,com.bank",
                "spring.jms.cache.enabled=false",
                "management.health.waybill.enabled=false")) {
            assertThat(context.getBean(WaybillConnectionFactory.class).getAllowedPackages())
                    .isEqualTo("com.shop,com.bank");
            assertThat(context.containsBean("waybillHealthIndicator")).isFalse();
        }
    }

    @Test
    void aMalformedUrlStopsTheStart() {
        assertThatThrownBy(() -> run(Sender.class, "waybill.url=mq.example", "logging.level.root=off"))
                .rootCause()
                .hasMessageContaining("the URL must have the form");
    }

    private static ConfigurableApplicationContext run(Class<?> application, String... properties) {
        return new SpringApplicationBuilder(application)
                .bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .registerShutdownHook(false)
                .properties(properties)
                .run();
    }
}
