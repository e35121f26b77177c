package dev.waybill.jms;

import jakarta.jms.JMSException;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import javax.naming.Binding;
import javax.naming.CompositeName;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.Name;
import javax.naming.NameClassPair;
import javax.naming.NameNotFoundException;
import javax.naming.NameParser;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.NotContextException;
import javax.naming.OperationNotSupportedException;
import org.jspecify.annotations.Nullable;

/** A flat, read-only context. It extends InitialContext because that sends all that is not overridden to one place. */
@SuppressWarnings({"JdkObsolete", "BanJNDI"}) // The types are JNDI's own, and no look-up leaves this object.
final class PropertiesContext extends InitialContext {
    private static final String QUEUES = "dynamicQueues/";
    private static final String TOPICS = "dynamicTopics/";

    private final Map<String, Object> bindings;
    private final Hashtable<Object, Object> environment = new Hashtable<>();

    PropertiesContext(Map<String, Object> bindings, @Nullable Hashtable<?, ?> environment) throws NamingException {
        super(true);
        this.bindings = bindings;
        if (environment != null) this.environment.putAll(environment);
    }

    static NamingException misconfigured(String name, Exception cause) {
        NamingException failure = new ConfigurationException(name + ": " + cause.getMessage());
        failure.setRootCause(cause);
        return failure;
    }

    @Override
    protected Context getDefaultInitCtx() throws NamingException {
        throw new OperationNotSupportedException("this context is read-only; name objects in its properties");
    }

    @Override
    public Object lookup(String name) throws NamingException {
        if (name.isEmpty()) return new PropertiesContext(bindings, environment);
        Object bound = bindings.get(name);
        if (bound != null) return bound;
        try {
            if (name.startsWith(QUEUES)) return WaybillQueue.parse(name.substring(QUEUES.length()));
            if (name.startsWith(TOPICS)) return WaybillTopic.parse(name.substring(TOPICS.length()));
        } catch (JMSException e) {
            throw misconfigured(name, e);
        }
        throw new NameNotFoundException(name + " is not among " + bindings.keySet());
    }

    @Override
    public Object lookup(Name name) throws NamingException {
        return lookup(name.toString());
    }

    @Override
    public NamingEnumeration<NameClassPair> list(String name) throws NamingException {
        return new Listing<>(all(name).map(NameClassPair.class::cast).iterator());
    }

    @Override
    public NamingEnumeration<NameClassPair> list(Name name) throws NamingException {
        return list(name.toString());
    }

    @Override
    public NamingEnumeration<Binding> listBindings(String name) throws NamingException {
        return new Listing<>(all(name).iterator());
    }

    @Override
    public NamingEnumeration<Binding> listBindings(Name name) throws NamingException {
        return listBindings(name.toString());
    }

    @Override
    public NameParser getNameParser(String name) {
        return CompositeName::new;
    }

    @Override
    public NameParser getNameParser(Name name) {
        return CompositeName::new;
    }

    @Override
    public Hashtable<?, ?> getEnvironment() {
        return new Hashtable<>(environment);
    }

    @Override
    public String getNameInNamespace() {
        return "";
    }

    private Stream<Binding> all(String name) throws NamingException {
        if (!name.isEmpty()) throw new NotContextException(name + " is not a context; list the empty name");
        return bindings.entrySet().stream().map(entry -> new Binding(entry.getKey(), entry.getValue()));
    }

    private record Listing<T>(Iterator<T> rest) implements NamingEnumeration<T> {
        @Override
        public boolean hasMore() {
            return rest.hasNext();
        }

        @Override
        public boolean hasMoreElements() {
            return hasMore();
        }

        @Override
        public T next() {
            return rest.next();
        }

        @Override
        public T nextElement() {
            return next();
        }

        @Override
        public void close() {}
    }
}
