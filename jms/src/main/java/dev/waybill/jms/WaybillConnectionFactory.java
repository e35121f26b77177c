package dev.waybill.jms;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.TopicConnection;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import javax.naming.Reference;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/**
 * Connects to a Waybill queue manager. Given a loopback address and no credentials, it signs in with the local token.
 *
 * <pre>{@code
 * ConnectionFactory factory = new WaybillConnectionFactory("waybill://127.0.0.1:1414");
 * }</pre>
 */
public class WaybillConnectionFactory
        implements XAQueueConnectionFactory, XATopicConnectionFactory, Referenceable, Serializable {

    private static final long serialVersionUID = 1L;

    private String url;
    private String allowedPackages = "";
    private @Nullable String clientId;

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

    public @Nullable String getClientID() {
        return clientId;
    }

    /** Gives every connection this client id, so that only one can be open at a time. Null or empty gives none. */
    public void setClientID(@Nullable String id) {
        clientId = id == null || id.isEmpty() ? null : id;
    }

    @Override
    public Connection createConnection() throws JMSException {
        return createConnection(null, null);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(user, password, Domain.BOTH);
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return createQueueConnection(null, null);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(user, password, Domain.QUEUES);
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return createTopicConnection(null, null);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(user, password, Domain.TOPICS);
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return createXAConnection(null, null);
    }

    @Override
    public XAConnection createXAConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connectXa(user, password, Domain.BOTH);
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return createXAQueueConnection(null, null);
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return connectXa(user, password, Domain.QUEUES);
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return createXATopicConnection(null, null);
    }

    @Override
    public XATopicConnection createXATopicConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return connectXa(user, password, Domain.TOPICS);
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
            return new WaybillContext(connect(user, password, Domain.BOTH), new AtomicInteger(), sessionMode);
        });
    }

    @Override
    public XAJMSContext createXAContext() {
        return createXAContext(null, null);
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String user, @Nullable String password) {
        return Failures.call(() -> new WaybillXaContext(connectXa(user, password, Domain.BOTH)));
    }

    /** It holds the URL, with any password in it. */
    @Override
    public Reference getReference() {
        return WaybillObjectFactory.referenceTo(this);
    }

    /** Leaves out the credentials, so that it is safe to log. */
    @Override
    public String toString() {
        return "WaybillConnectionFactory[" + parsed() + "]";
    }

    private WaybillConnection connect(@Nullable String user, @Nullable String password, Domain domain)
            throws JMSException {
        var connection = new WaybillConnection(channel(user, password), filter(), domain);
        connection.begin(clientId);
        return connection;
    }

    private WaybillXaConnection connectXa(@Nullable String user, @Nullable String password, Domain domain)
            throws JMSException {
        var connection = new WaybillXaConnection(channel(user, password), filter(), domain);
        connection.begin(clientId);
        return connection;
    }

    private ClientChannel channel(@Nullable String user, @Nullable String password) throws JMSException {
        String name = Objects.requireNonNullElse(user, "");
        String secret = Objects.requireNonNullElse(password, "");
        try {
            return ClientChannel.open(
                    name.isEmpty() && secret.isEmpty() ? parsed() : parsed().withCredentials(name, secret));
        } catch (MqException e) {
            throw Failures.of(e);
        }
    }

    private ObjectFilter filter() {
        if (filter == null) filter = ObjectFilter.allowing(allowedPackages);
        return filter;
    }

    private ClientUrl parsed() {
        if (parsed == null) parsed = ClientUrl.parse(url);
        return parsed;
    }
}
