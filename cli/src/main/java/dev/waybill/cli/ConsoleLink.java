package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.client.TlsOptions;
import dev.waybill.http.HttpDoor;
import dev.waybill.http.console.Console;
import dev.waybill.protocol.LocalToken;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Links to the web console. */
final class ConsoleLink {
    private static final int PATIENCE_MILLIS = 15_000;

    private ConsoleLink() {}

    /** For a browser on the queue manager's own machine. One that is reached from another needs TLS. */
    static String of(InetSocketAddress bound) {
        boolean near =
                bound.getAddress().isLoopbackAddress() || bound.getAddress().isAnyLocalAddress();
        String host = bound.getAddress().isAnyLocalAddress() ? "127.0.0.1" : bound.getHostString();
        return site(!near, host, bound.getPort()) + Console.PATH;
    }

    /**
     * With a ticket for the URL's user. The connection shows that its password may go to this host. The ticket follows
     * a #, so the browser never puts it in a request's URL.
     */
    static String signedIn(QueueManager queueManager, ClientUrl url, @Nullable Integer httpPort)
            throws Failure, MqException {
        Map<String, Integer> ports = new HashMap<>();
        for (Map<String, String> row : Displays.run(queueManager, "DISPLAY LSSTATUS(SYSTEM.LISTENER.*)"))
            ports.put(row.get("LISTENER"), Integer.valueOf(row.getOrDefault("PORT", "0")));
        Integer port = httpPort != null ? httpPort : ports.get(HttpDoor.LISTENER);
        if (port == null || url.addresses().isEmpty())
            throw new Failure(queueManager.name() + " shows you no HTTP port; if it has one, give it as --http-port");
        // Of a group's addresses, the one that answered.
        InetSocketAddress address = url.addresses().stream()
                .filter(each -> ports.containsValue(each.getPort()))
                .findFirst()
                .orElse(url.addresses().get(0));
        String site = site(url.tls() != null, address.getHostString(), port);
        try {
            return site + Console.PATH + "#ticket=" + ticket(site, url.tls(), credentials(url, address));
        } catch (IOException | JacksonException e) {
            throw new Failure("cannot reach the console at " + site + " (" + e.getMessage() + ")");
        }
    }

    private static String credentials(ClientUrl url, InetSocketAddress address) throws IOException, Failure {
        if (url.user() != null) return url.user() + ":" + url.password();
        return LocalToken.USER + ":"
                + LocalToken.read(new InetSocketAddress(address.getHostString(), address.getPort()))
                        .orElseThrow(() -> new Failure("the console needs a user and a password; put them in the URL"));
    }

    private static String ticket(String site, @Nullable TlsOptions tls, String credentials)
            throws IOException, MqException, Failure {
        HttpURLConnection call =
                (HttpURLConnection) URI.create(site + Console.TICKETS).toURL().openConnection(Proxy.NO_PROXY);
        if (tls != null)
            ((HttpsURLConnection) call).setSSLSocketFactory(tls.context().getSocketFactory());
        call.setConnectTimeout(PATIENCE_MILLIS);
        call.setReadTimeout(PATIENCE_MILLIS);
        call.setInstanceFollowRedirects(false);
        call.setRequestMethod("POST");
        call.setRequestProperty(Console.CSRF_HEADER, "none");
        call.setRequestProperty(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        int status = call.getResponseCode();
        try (InputStream body = status == HttpURLConnection.HTTP_OK ? call.getInputStream() : call.getErrorStream()) {
            Map<String, String> answer = body == null ? Map.of() : Json.strings(new String(body.readAllBytes(), UTF_8));
            String ticket = answer.getOrDefault("ticket", "");
            if (ticket.matches("[0-9a-f]+")) return ticket;
            throw new Failure(site + " gave no ticket: " + answer.getOrDefault("error", "status " + status));
        }
    }

    private static String site(boolean tls, String host, int port) {
        return (tls ? "https://" : "http://") + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
                + ":" + port;
    }
}
