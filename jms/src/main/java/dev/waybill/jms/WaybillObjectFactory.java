package dev.waybill.jms;

import dev.waybill.client.ClientUrl;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.util.Hashtable;
import java.util.Objects;
import java.util.function.Function;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.RefAddr;
import javax.naming.Reference;
import javax.naming.StringRefAddr;
import javax.naming.spi.ObjectFactory;
import org.jspecify.annotations.Nullable;

/** Makes connection factories and destinations from the references that a naming service has stored. */
public final class WaybillObjectFactory implements ObjectFactory {
    private static final String URI = "uri";
    private static final String URL = "url";
    private static final String CLIENT_ID = "clientID";
    private static final String ALLOWED_PACKAGES = "allowedPackages";

    static Reference referenceTo(WaybillDestination destination) {
        Reference reference = empty(destination instanceof Queue ? WaybillQueue.class : WaybillTopic.class);
        reference.add(new StringRefAddr(URI, destination.toString()));
        return reference;
    }

    static Reference referenceTo(WaybillConnectionFactory factory) {
        Reference reference = empty(WaybillConnectionFactory.class);
        reference.add(new StringRefAddr(URL, factory.getUrl()));
        reference.add(new StringRefAddr(ALLOWED_PACKAGES, factory.getAllowedPackages()));
        if (factory.getClientID() != null) reference.add(new StringRefAddr(CLIENT_ID, factory.getClientID()));
        return reference;
    }

    static WaybillConnectionFactory factory(Function<String, @Nullable String> settings) {
        var factory = new WaybillConnectionFactory(Objects.requireNonNullElse(settings.apply(URL), ClientUrl.DEFAULT));
        factory.setAllowedPackages(Objects.requireNonNullElse(settings.apply(ALLOWED_PACKAGES), ""));
        factory.setClientID(settings.apply(CLIENT_ID));
        return factory;
    }

    /** Returns null for what is not Waybill's, so that other factories are tried. */
    @Override
    public @Nullable Object getObjectInstance(
            @Nullable Object object,
            @Nullable Name name,
            @Nullable Context context,
            @Nullable Hashtable<?, ?> environment)
            throws JMSException {
        if (!(object instanceof Reference reference)) return null;
        String type = reference.getClassName();
        if (WaybillQueue.class.getName().equals(type)) return WaybillQueue.parse(text(reference, URI));
        if (WaybillTopic.class.getName().equals(type)) return WaybillTopic.parse(text(reference, URI));
        return WaybillConnectionFactory.class.getName().equals(type) ? factory(key -> text(reference, key)) : null;
    }

    private static Reference empty(Class<?> type) {
        return new Reference(type.getName(), WaybillObjectFactory.class.getName(), null);
    }

    private static @Nullable String text(Reference reference, String key) {
        RefAddr address = reference.get(key);
        return address != null && address.getContent() instanceof String text ? text : null;
    }
}
