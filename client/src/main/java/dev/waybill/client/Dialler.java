package dev.waybill.client;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.InProcessPort;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Spin;
import dev.waybill.protocol.Welcome;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;

/** Tries a URL's addresses in turn, and chooses the credentials for each. */
final class Dialler {

    /** No other address would answer differently. */
    private static final Set<Reason> FINAL =
            Set.of(Reason.NOT_AUTHORIZED, Reason.UNKNOWN_CHANNEL_NAME, Reason.SSL_INITIALIZATION_ERROR);

    private Dialler() {}

    /** One of a URL's addresses. */
    private interface Endpoint {
        String name();

        Wire connect(Spin spin) throws IOException, MqException;

        /** The local token, or blank. It is read after connecting, since each run of a queue manager has a new one. */
        String token() throws IOException;
    }

    private record Remote(String name, InetSocketAddress address, ClientUrl url) implements Endpoint {
        @Override
        public Wire connect(Spin spin) throws IOException, MqException {
            TlsOptions tls = url.tls();
            if (tls != null) return TlsWire.connect(tls.context(), address, url.connectTimeoutMillis(), spin);
            if (!url.password().isEmpty()
                    && !url.plainPassword()
                    && !address.isUnresolved()
                    && !address.getAddress().isLoopbackAddress())
                throw new MqException(
                        Reason.NOT_AUTHORIZED.because("the password was not sent, since it would cross the network to "
                                + name + " in clear; connect with waybills://, or add plainPassword=true to the URL"));
            return SocketWire.connect(address, url.connectTimeoutMillis(), spin);
        }

        @Override
        public String token() throws IOException {
            // A certificate is a credential, and those that are given are never replaced.
            TlsOptions tls = url.tls();
            return tls != null && !tls.key().isEmpty()
                    ? ""
                    : LocalToken.read(address).orElse("");
        }
    }

    private record Embedded(String name, String address) implements Endpoint {
        @Override
        public Wire connect(Spin spin) throws IOException {
            return new PipeWire(InProcessPort.connect(address), spin);
        }

        @Override
        public String token() {
            return "";
        }
    }

    /** A queue manager that is not {@code wanted} is passed over. */
    static Link dial(ClientUrl url, ChannelLock lock, Predicate<Welcome> wanted) throws MqException {
        List<String> failures = new ArrayList<>();
        Outcome refusal = null;
        for (int i = 0; i < Math.max(1, url.addresses().size()); i++) {
            Endpoint endpoint = endpoint(url, i);
            try {
                Link link = dial(url, lock, endpoint);
                if (wanted.test(link.welcome())) return link;
                link.close();
                failures.add(link.address + " (another queue manager)");
            } catch (SSLException e) {
                refusal = Reason.JSSE_ERROR.because("no TLS with " + endpoint.name() + " (" + explained(e) + ")");
            } catch (IOException e) {
                failures.add(endpoint.name() + " (" + e.getMessage() + ")");
            } catch (MqException e) {
                if (FINAL.contains(e.reason())) throw e;
                if (e.reason() == Reason.CHANNEL_NOT_AVAILABLE) refusal = e.outcome();
                failures.add(endpoint.name() + " (" + e.getMessage() + ")");
            }
        }
        if (refusal != null) throw new MqException(refusal);
        throw new MqException(
                Reason.HOST_NOT_AVAILABLE.because("no queue manager answers at " + String.join(" or ", failures)
                        + "; check the address, or " + (url.embedded() == null ? "run waybill start" : "start it")));
    }

    private static String explained(SSLException failure) {
        Throwable cause = failure.getCause();
        if (String.valueOf(failure.getMessage()).contains("validity check failed"))
            return "its certificate is out of date";
        return cause instanceof CertificateException && cause.getCause() != null
                ? "its certificate is not trusted: " + cause.getCause().getMessage()
                        + "; name its issuer's with the URL's trust option"
                : String.valueOf(failure.getMessage());
    }

    private static Endpoint endpoint(ClientUrl url, int index) {
        if (url.embedded() != null) return new Embedded(url.toString(), url.embedded());
        InetSocketAddress given = url.addresses().get(index);
        return new Remote(ClientUrl.show(given), new InetSocketAddress(given.getHostString(), given.getPort()), url);
    }

    private static Link dial(ClientUrl url, ChannelLock lock, Endpoint address) throws IOException, MqException {
        Wire wire = address.connect(new Spin(TimeUnit.MICROSECONDS.toNanos(url.spinMicros())));
        Link link;
        try {
            link = new Link(lock, wire, address.name(), url.heartbeatMillis());
        } catch (IOException e) {
            wire.close();
            throw e;
        }
        try {
            Hello hello = hello(url, address);
            try {
                link.signIn(hello, url.connectTimeoutMillis());
                return link;
            } catch (MqException e) {
                // A starting queue manager binds its port a moment before it replaces the token.
                if (e.reason() == Reason.NOT_AUTHORIZED && !hello.equals(hello(url, address)))
                    return dial(url, lock, address);
                throw e;
            }
        } catch (IOException | MqException e) {
            link.close();
            throw e;
        }
    }

    private static Hello hello(ClientUrl url, Endpoint address) throws IOException {
        String application = application(url);
        String user = url.user();
        if (user != null) return new Hello(user, url.password(), application, url.channel(), url.heartbeatMillis());
        String token = address.token();
        return new Hello(
                token.isEmpty() ? "" : LocalToken.USER, token, application, url.channel(), url.heartbeatMillis());
    }

    static String application(ClientUrl url) {
        if (!url.application().isEmpty()) return url.application();
        return System.getProperty("sun.java.command", "java").split(" ", 2)[0];
    }
}
