package dev.waybill.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.ClientUrl;
import dev.waybill.embedded.EmbeddedBuilder;
import dev.waybill.embedded.EmbeddedQueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Ids;
import dev.waybill.server.StartException;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jms.autoconfigure.JmsAutoConfiguration;
import org.springframework.boot.jms.autoconfigure.JmsProperties;
import org.springframework.boot.jms.autoconfigure.JndiConnectionFactoryAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.connection.UserCredentialsConnectionFactoryAdapter;

/** Makes the connection factory on which Spring Boot builds its {@code JmsTemplate} and listener containers. */
@AutoConfiguration(before = JmsAutoConfiguration.class, after = JndiConnectionFactoryAutoConfiguration.class)
@EnableConfigurationProperties({WaybillProperties.class, JmsProperties.class})
public final class WaybillAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    WaybillConnectionDetails waybillConnectionDetails(WaybillProperties properties) {
        if (properties.embedded().enabled())
            throw new IllegalStateException(
                    "waybill.embedded.enabled needs dev.waybill:waybill-embedded on the class path");
        return () -> Objects.requireNonNullElse(properties.url(), ClientUrl.DEFAULT);
    }

    @Bean
    @ConditionalOnMissingBean
    ConnectionFactory jmsConnectionFactory(
            WaybillConnectionDetails details, WaybillProperties properties, JmsProperties jms) {
        WaybillConnectionFactory plain = new WaybillConnectionFactory(details.url());
        plain.setAllowedPackages(String.join(",", properties.allowedPackages()));
        ConnectionFactory factory = properties.user().isEmpty() ? plain : signingIn(plain, properties);
        JmsProperties.Cache cache = jms.getCache();
        if (!cache.isEnabled()) return factory;
        CachingConnectionFactory caching = new CachingConnectionFactory(factory);
        caching.setCacheConsumers(cache.isConsumers());
        caching.setCacheProducers(cache.isProducers());
        caching.setSessionCacheSize(cache.getSessionCacheSize());
        return caching;
    }

    private static ConnectionFactory signingIn(ConnectionFactory factory, WaybillProperties properties) {
        UserCredentialsConnectionFactoryAdapter adapter = new UserCredentialsConnectionFactoryAdapter();
        adapter.setTargetConnectionFactory(factory);
        adapter.setUsername(properties.user());
        adapter.setPassword(properties.password());
        return adapter;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(EmbeddedQueueManager.class)
    @ConditionalOnBooleanProperty("waybill.embedded.enabled")
    static class Embedding {
        @Bean
        EmbeddedQueueManager waybillQueueManager(WaybillProperties properties) throws StartException, IOException {
            WaybillProperties.Embedded embedded = properties.embedded();
            // An address of its own, since a test run keeps several contexts alive.
            EmbeddedBuilder builder = EmbeddedQueueManager.builder()
                    .name(embedded.name())
                    .address("spring-" + Long.toHexString(Ids.uniqueNumber()));
            if (embedded.data() != null) builder.data(Path.of(embedded.data()));
            for (Resource script : embedded.mqsc()) builder.mqsc(script.getContentAsString(UTF_8));
            return builder.start();
        }

        @Bean
        @ConditionalOnMissingBean
        WaybillConnectionDetails embeddedWaybillConnectionDetails(EmbeddedQueueManager queueManager) {
            return queueManager::url;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class Health {
        @Bean
        @ConditionalOnEnabledHealthIndicator("waybill")
        @ConditionalOnMissingBean(name = "waybillHealthIndicator")
        HealthIndicator waybillHealthIndicator(WaybillConnectionDetails details, WaybillProperties properties) {
            ClientUrl url = ClientUrl.parse(details.url());
            return new WaybillHealthIndicator(
                    properties.user().isEmpty() ? url : url.withCredentials(properties.user(), properties.password()));
        }
    }
}
