package dev.waybill.client;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.InProcessPort;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Spin;
import dev.waybill.protocol.Welcome;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Tries a URL's addresses in turn, and chooses the credentials for each. */
final class Dialler {

    private Dialler() {}

    /** One of a URL's addresses. */
    private interface Endpoint {
        String name();

        Wire connect(Spin spin) throws IOException;

        /** The local token, or blank. It is read after connecting, since each run of a queue manager has a new one. */
        String token() throws IOException;
    }

    private record Remote(String name, InetSocketAddress address, int timeoutMillis) implements Endpoint {
        @Override
        public Wire connect(Spin spin) throws IOException {
            return SocketWire.connect(address, timeoutMillis, spin);
        }

        @Override
        public String token() throws IOException {
            return LocalToken.read(address).orElse("");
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
        for (int i = 0; i < Math.max(1, url.addresses().size()); i++) {
            Endpoint endpoint = endpoint(url, i);
            try {
                Link link = dial(url, lock, endpoint);
                if (wanted.test(link.welcome())) return link;
                link.close();
                failures.add(link.address + " (another queue manager)");
            } catch (IOException e) {
                failures.add(endpoint.name() + " (" + e.getMessage() + ")");
            } catch (MqException e) {
                if (e.reason() == Reason.NOT_AUTHORIZED || e.reason() == Reason.UNKNOWN_CHANNEL_NAME) throw e;
                failures.add(endpoint.name() + " (" + e.getMessage() + ")");
            }
        }
        throw new MqException(
                Reason.HOST_NOT_AVAILABLE.because("no queue manager answers at " + String.join(" or ", failures)
                        + "; check the address, or " + (url.embedded() == null ? "run waybill start" : "start it")));
    }

    private static Endpoint endpoint(ClientUrl url, int index) {
        if (url.embedded() != null) return new Embedded(url.toString(), url.embedded());
        InetSocketAddress given = url.addresses().get(index);
        return new Remote(
                ClientUrl.show(given),
                new InetSocketAddress(given.getHostString(), given.getPort()),
                url.connectTimeoutMillis());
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
        String application = url.application().isEmpty() ? mainClass() : url.application();

        String user = url.user();
        if (user != null) return new Hello(user, url.password(), application, url.channel(), url.heartbeatMillis());
        String token = address.token();
        return new Hello(
                token.isEmpty() ? "" : LocalToken.USER, token, application, url.channel(), url.heartbeatMillis());
    }

    private static String mainClass() {
        return System.getProperty("sun.java.command", "java").split(" ", 2)[0];
    }
}
