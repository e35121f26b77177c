package dev.waybill.jms;

import jakarta.jms.JMSException;
import java.util.Hashtable;
import java.util.Map;
import java.util.TreeMap;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * A read-only naming context, made from its own properties.
 *
 * <pre>
 * java.naming.factory.initial = dev.waybill.jms.WaybillInitialContextFactory
 * connectionFactory.jms/Factory = waybill://127.0.0.1:1414
 * queue.jms/Orders = ORDERS
 * topic.jms/Prices = prices/fruit
 * </pre>
 */
public final class WaybillInitialContextFactory implements InitialContextFactory {
    private static final String DEFAULT_FACTORY = "ConnectionFactory";

    @Override
    public Context getInitialContext(@Nullable Hashtable<?, ?> environment) throws NamingException {
        Map<String, String> properties = new TreeMap<>();
        if (environment != null) environment.forEach((key, value) -> properties.put(key.toString(), value.toString()));
        String url = properties.get(Context.PROVIDER_URL);
        if (url != null) properties.putIfAbsent("connectionFactory." + DEFAULT_FACTORY, url);
        Map<String, Object> bindings = new TreeMap<>();
        for (String key : properties.keySet()) {
            String[] parts = key.split("\\.", 2);
            try {
                Object made = parts.length == 2 ? make(parts[0], parts[1], properties) : null;
                if (made != null && bindings.put(parts[1], made) != null)
                    throw new ConfigurationException("the name " + parts[1] + " is given twice");
            } catch (JMSException | IllegalArgumentException e) {
                throw PropertiesContext.misconfigured(key, e);
            }
        }
        return new PropertiesContext(bindings, environment);
    }

    private static @Nullable Object make(String kind, String name, Map<String, String> properties) throws JMSException {
        String value = properties.get(kind + "." + name);
        return switch (kind) {
            case "queue" -> WaybillQueue.parse(value);
            case "topic" -> WaybillTopic.parse(value);
            case "connectionFactory" ->
                WaybillObjectFactory.factory(
                        setting -> setting.equals("url") ? value : properties.get(setting + "." + name));
            default -> null;
        };
    }
}
