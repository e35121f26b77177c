package dev.waybill.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.InvalidDestinationException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.naming.CompositeName;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameClassPair;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.OperationNotSupportedException;
import javax.naming.Referenceable;
import javax.naming.spi.NamingManager;
import org.junit.jupiter.api.Test;

@SuppressWarnings("BanJNDI") // The context is made from the test's own properties.
class NamingTest {
    @Test
    void aContextIsMadeFromItsProperties() throws Exception {
        Context context = context(Map.of(
                Context.PROVIDER_URL,
                "waybill://127.0.0.1:1500",
                "connectionFactory.jms/app.Factory",
                "waybill://127.0.0.1:1501",
                "clientID.jms/app.Factory",
                "app",
                "queue.jms/Orders",
                "queue:///ORDERS?targetClient=1",
                "topic.Prices",
                "prices/fruit"));

        assertThat(((WaybillConnectionFactory) context.lookup("ConnectionFactory")).getUrl())
                .endsWith(":1500");
        assertThat(((WaybillConnectionFactory) context.lookup("jms/app.Factory")).getClientID())
                .isEqualTo("app");
        assertThat(context.lookup(new CompositeName("jms/Orders"))).hasToString("queue:///ORDERS?targetClient=1");
        assertThat(context.lookup("Prices")).isEqualTo(context.lookup("dynamicTopics/prices/fruit"));
        assertThat(context.lookup("dynamicQueues/Q1")).isEqualTo(WaybillQueue.parse("Q1"));
        assertThat(Collections.list(context.list("")))
                .extracting(NameClassPair::getName)
                .containsExactly("ConnectionFactory", "Prices", "jms/Orders", "jms/app.Factory");
        assertThatThrownBy(() -> context.lookup("Orders"))
                .isInstanceOf(NameNotFoundException.class)
                .hasMessageContaining("jms/Orders");
        assertThatThrownBy(() -> context.unbind("Prices")).isInstanceOf(OperationNotSupportedException.class);
        context.close();
    }

    @Test
    void aBadPropertyIsNamed() {
        for (String key : List.of("queue.Bad", "connectionFactory.Bad"))
            assertThatThrownBy(() -> context(Map.of(key, "not-one")))
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageStartingWith(key);
    }

    @Test
    void factoriesAndDestinationsComeBackFromTheirReferences() throws Exception {
        var factory = new WaybillConnectionFactory("waybill://127.0.0.1:1500");
        factory.setClientID("app");
        factory.setAllowedPackages("com.example");

        assertThat(resolve(factory))
                .usingRecursiveComparison()
                .comparingOnlyFields("url", "clientId", "allowedPackages")
                .isEqualTo(factory);
        for (WaybillDestination destination : List.of(
                WaybillQueue.parse("queue://QM2/Q1?expiry=5&ccsid=37&readAheadAllowed=1"),
                WaybillTopic.parse("why?/100%3F"),
                WaybillTopic.parse("topic://a/b?priority=1")))
            assertThat(resolve(destination)).isEqualTo(destination);
    }

    @Test
    void aBadOptionIsRefusedByName() {
        for (String option : List.of("priority=10", "persistence=0", "expiry=soon", "targetClient", "colour=red")) {
            assertThatThrownBy(() -> WaybillQueue.parse("queue:///Q1?" + option))
                    .isInstanceOf(InvalidDestinationException.class)
                    .hasMessageContaining(option.split("=", -1)[0]);
        }
    }

    private static Object resolve(Referenceable object) throws Exception {
        return NamingManager.getObjectInstance(object.getReference(), null, null, null);
    }

    private static Context context(Map<String, String> settings) throws NamingException {
        Properties properties = new Properties();
        settings.forEach(properties::setProperty);
        properties.setProperty(Context.INITIAL_CONTEXT_FACTORY, WaybillInitialContextFactory.class.getName());
        return new InitialContext(properties);
    }
}
