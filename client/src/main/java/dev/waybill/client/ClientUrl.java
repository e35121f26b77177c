package dev.waybill.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Names;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to connect: {@code waybill://[user:password@]host:port[,host:port...][?option=value&...]}, or {@code waybills://} for TLS.
 *
 * @param addresses tried in order, and resolved at each try
 * @param embedded in their place, the address of a queue manager in this JVM: {@code waybill-embedded://address}
 * @param user null to sign in with the local token
 * @param spinMicros how long a caller may poll for an answer before it sleeps
 * @param reconnectMillis how long to try for a new connection when one is lost
 * @param tls null without TLS
 * @param plainPassword whether a password may cross a network without TLS
 */
public record ClientUrl(
        List<InetSocketAddress> addresses,
        @Nullable String embedded,
        @Nullable String user,
        String password,
        String application,
        String channel,
        int heartbeatMillis,
        int connectTimeoutMillis,
        int spinMicros,
        int reconnectMillis,
        @Nullable TlsOptions tls,
        boolean plainPassword,
        TraceOptions trace) {
    public static final int DEFAULT_PORT = 1414;
    public static final String DEFAULT = "waybill://127.0.0.1:" + DEFAULT_PORT;

    public static final String EMBEDDED = "waybill-embedded://";

    private static final String FORM = "waybill://[user:password@]host:port[,host:port...][?option=value&...]";

    // java.net.URI cannot split an authority that lists several hosts.
    private static final Pattern URL =
            Pattern.compile("(?i)waybill(?:s|-embedded)?://(?:([^?]*)@)?([^/?@]+)/?(?:\\?([^@]*))?");
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^\\]]+)]|([\\w.-]+))(?::(\\d{1,5}))?");
    private static final List<String> OPTIONS = List.of(
            "application",
            "channel",
            "heartbeatMillis",
            "connectTimeoutMillis",
            "spinMicros",
            "reconnectMillis",
            "trust",
            "trustPassword",
            "key",
            "keyPassword",
            "plainPassword",
            "trace",
            "traceMegabytes",
            "ccdt");
    private static final String SECURE = "waybills://";

    /** Throws an IllegalArgumentException that names the mistake and never repeats a password. */
    public static ClientUrl parse(String text) {
        boolean inTable = text.contains("?ccdt=") || text.contains("&ccdt=");
        Matcher url = URL.matcher(inTable ? ChannelTable.resolve(text) : text.strip());
        if (!url.matches())
            throw new IllegalArgumentException("the URL must have the form " + FORM + ", or " + EMBEDDED + "address");
        boolean inProcess = url.group().regionMatches(true, 0, EMBEDDED, 0, EMBEDDED.length());
        String application = "";
        String channel = Hello.DEFAULT_CHANNEL;
        int heartbeatMillis = 10_000;
        int connectTimeoutMillis = 10_000;
        int spinMicros = 250;
        int reconnectMillis = 60_000;
        boolean secure = url.group().regionMatches(true, 0, SECURE, 0, SECURE.length());
        Map<String, String> files = new HashMap<>();
        boolean plainPassword = false;
        String trace = "";
        int traceMegabytes = TraceOptions.DEFAULT_MEGABYTES;
        for (String option : url.group(3) == null ? new String[0] : url.group(3).split("&", -1)) {
            String[] pair = option.split("=", 2);
            String value = pair.length == 2 ? decode(pair[1]) : "";
            switch (pair[0]) {
                case "" -> {}
                case "application" -> application = value;
                case "channel" -> channel = value;
                case "heartbeatMillis" -> heartbeatMillis = number(pair[0], value, 100, 300_000);
                case "connectTimeoutMillis" -> connectTimeoutMillis = number(pair[0], value, 1, 3_600_000);
                case "reconnectMillis" -> reconnectMillis = number(pair[0], value, 0, 999_999_999);
                case "spinMicros" -> spinMicros = number(pair[0], value, 0, 1000);
                case "trust", "trustPassword", "key", "keyPassword" -> {
                    if (!secure)
                        throw new IllegalArgumentException(
                                "the URL's " + pair[0] + " is for TLS; start it with " + SECURE);
                    files.put(pair[0], value);
                }
                case "trace" -> trace = value;
                case "traceMegabytes" -> traceMegabytes = number(pair[0], value, 1, 1_000_000);
                case "plainPassword" -> plainPassword = truth(pair[0], value);
                default ->
                    // What follows a password may be the rest of it.
                    throw new IllegalArgumentException(
                            text.contains("keyPassword=") && text.indexOf("keyPassword=") < text.lastIndexOf(option)
                                    ? "the URL has an unknown option after keyPassword; write & in a password as %26"
                                    : "the URL has an unknown option " + pair[0] + Names.suggest(pair[0], OPTIONS)
                                            + "; the options are " + String.join(", ", OPTIONS));
            }
        }
        ClientUrl parsed = new ClientUrl(
                inProcess ? List.of() : addresses(url.group(2)),
                inProcess ? decode(url.group(2)) : null,
                null,
                "",
                application,
                channel,
                heartbeatMillis,
                connectTimeoutMillis,
                spinMicros,
                reconnectMillis,
                secure
                        ? new TlsOptions(
                                files.getOrDefault("trust", ""),
                                files.getOrDefault("trustPassword", ""),
                                files.getOrDefault("key", ""),
                                files.getOrDefault("keyPassword", ""))
                        : null,
                plainPassword,
                new TraceOptions(trace, traceMegabytes));
        if (url.group(1) == null) return parsed;
        String[] credentials = url.group(1).split(":", 2);
        return parsed.withCredentials(decode(credentials[0]), credentials.length == 2 ? decode(credentials[1]) : "");
    }

    public ClientUrl withCredentials(String user, String password) {
        return new ClientUrl(
                addresses,
                embedded,
                user,
                password,
                application,
                channel,
                heartbeatMillis,
                connectTimeoutMillis,
                spinMicros,
                reconnectMillis,
                tls,
                plainPassword,
                trace);
    }

    /** The addresses alone, so that it is safe to log. */
    @Override
    public String toString() {
        if (embedded != null) return EMBEDDED + embedded;
        return addresses.stream()
                .map(ClientUrl::show)
                .collect(Collectors.joining(",", tls == null ? "waybill://" : SECURE, ""));
    }

    static String show(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    private static List<InetSocketAddress> addresses(String list) {
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (String item : list.split(",", -1)) {
            Matcher address = ADDRESS.matcher(item.strip());
            if (!address.matches()) {
                throw new IllegalArgumentException(
                        "address " + (addresses.size() + 1) + " of the URL is not host:port");
            }
            int port = address.group(3) == null ? DEFAULT_PORT : number("port", address.group(3), 1, 65_535);
            addresses.add(InetSocketAddress.createUnresolved(address.group(address.group(1) == null ? 2 : 1), port));
        }
        return List.copyOf(addresses);
    }

    private static int number(String name, String text, int least, int most) {
        int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        if (value >= least && value <= most) return value;
        throw new IllegalArgumentException(
                "the URL's " + name + " must be a number from " + least + " to " + most + ", not '" + text + "'");
    }

    private static boolean truth(String name, String text) {
        if (text.equals("true") || text.equals("false")) return text.equals("true");
        throw new IllegalArgumentException("the URL's " + name + " must be true or false");
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesThePassword) {
            throw new IllegalArgumentException("the URL has a % without two hex digits after it; write % as %25");
        }
    }
}
