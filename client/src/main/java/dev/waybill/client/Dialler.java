package dev.waybill.client;

import dev.waybill.protocol.Hello;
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

    /** A queue manager that is not {@code wanted} is passed over. */
    static Link dial(ClientUrl url, ChannelLock lock, Predicate<Welcome> wanted) throws MqException {
        List<String> failures = new ArrayList<>();
        for (InetSocketAddress address : url.addresses()) {
            try {
                Link link = dial(url, lock, new InetSocketAddress(address.getHostString(), address.getPort()));
                if (wanted.test(link.welcome())) return link;
                link.close();
                failures.add(link.address + " (another queue manager)");
            } catch (IOException e) {
                failures.add(ClientUrl.show(address) + " (" + e.getMessage() + ")");
            } catch (MqException e) {
                if (e.reason() == Reason.NOT_AUTHORIZED || e.reason() == Reason.UNKNOWN_CHANNEL_NAME) throw e;
                failures.add(ClientUrl.show(address) + " (" + e.getMessage() + ")");
            }
        }
        throw new MqException(Reason.HOST_NOT_AVAILABLE.because("no queue manager answers at "
                + String.join(" or ", failures) + "; check the address, or run waybill start"));
    }

    private static Link dial(ClientUrl url, ChannelLock lock, InetSocketAddress address)
            throws IOException, MqException {
        Wire wire = Wire.connect(
                address, url.connectTimeoutMillis(), new Spin(TimeUnit.MICROSECONDS.toNanos(url.spinMicros())));
        Link link;
        try {
            link = new Link(lock, wire, ClientUrl.show(address), url.heartbeatMillis());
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

    // The token is read after connecting, since each run of a queue manager has a new one.
    private static Hello hello(ClientUrl url, InetSocketAddress address) throws IOException {
        String application = url.application().isEmpty() ? mainClass() : url.application();

        String user = url.user();
        if (user != null) return new Hello(user, url.password(), application, url.channel(), url.heartbeatMillis());
        String token = LocalToken.read(address).orElse("");
        return new Hello(
                token.isEmpty() ? "" : LocalToken.USER, token, application, url.channel(), url.heartbeatMillis());
    }

    private static String mainClass() {
        return System.getProperty("sun.java.command", "java").split(" ", 2)[0];
    }
}
