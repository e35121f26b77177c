package dev.waybill.jms;

import dev.waybill.client.ClientUrl;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Connects to a Waybill queue manager. Given a loopback address and no credentials, it signs in with the local token.
 *
 * <pre>{@code
 * ConnectionFactory factory = new WaybillConnectionFactory("waybill://127.0.0.1:1414");
 * }</pre>
 */
public class WaybillConnectionFactory implements QueueConnectionFactory, Serializable {

    private static final long serialVersionUID = 1L;

    private String url;
    private String allowedPackages = "";

    // Both are immutable, so threads that race to make them do no harm.
    private transient @Nullable ClientUrl parsed;
    private transient @Nullable ObjectFilter filter;

    /** For the queue manager on this machine's port 1414, until {@link #setUrl} says otherwise. */
    public WaybillConnectionFactory() {
        this(ClientUrl.DEFAULT);
    }

    /** A malformed URL throws an IllegalArgumentException that names the mistake. */
    public WaybillConnectionFactory(String url) {
        this.parsed = ClientUrl.parse(url);
        this.url = url;
    }

    public String getUrl() {
        return url;
    }

    /** A malformed URL throws an IllegalArgumentException that names the mistake. */
    public void setUrl(String url) {
        this.parsed = ClientUrl.parse(url);
        this.url = url;
    }

    public String getAllowedPackages() {
        return allowedPackages;
    }

    /** Names the packages, with commas between them, whose classes a received ObjectMessage may hold. Each includes its subpackages. */
    public void setAllowedPackages(String packages) {
        filter = ObjectFilter.allowing(packages);
        allowedPackages = packages;
    }

    @Override
    public Connection createConnection() throws JMSException {
        return connect(null, null);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(user, password);
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connect(null, null);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(user, password);
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return createContext(null, null, sessionMode);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password) {
        return createContext(user, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password, int sessionMode) {
        return Failures.call(() -> {
            WaybillSession.checkMode(sessionMode);
            return new WaybillContext(connect(user, password), new AtomicInteger(), sessionMode);
        });
    }

    /** Leaves out the credentials, so that it is safe to log. */
    @Override
    public String toString() {
        return "WaybillConnectionFactory[" + parsed() + "]";
    }

    private WaybillConnection connect(@Nullable String user, @Nullable String password) throws JMSException {
        String name = Objects.requireNonNullElse(user, "");
        String secret = Objects.requireNonNullElse(password, "");
        if (filter == null) filter = ObjectFilter.allowing(allowedPackages);
        ObjectFilter objects = filter;
        return WaybillConnection.open(
                name.isEmpty() && secret.isEmpty() ? parsed() : parsed().withCredentials(name, secret), objects);
    }

    private ClientUrl parsed() {
        if (parsed == null) parsed = ClientUrl.parse(url);
        return parsed;
    }
}
