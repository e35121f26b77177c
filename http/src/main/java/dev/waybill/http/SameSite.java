package dev.waybill.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps other sites' pages from using a visitor's browser to reach this port. */
record SameSite(List<String> hostNames) {
    private static final Pattern PORT = Pattern.compile(":[0-9]{1,5}$");

    void check(Request request) {
        String host = request.header("Host");
        if (!request.isEncrypted() && !isOurs(PORT.matcher(host).replaceFirst("")))
            throw new Refusal(
                    HttpResponseStatus.FORBIDDEN,
                    "the Host is not a name of this queue manager; use its IP address or https://, or start it with --http-host NAME");
        String origin = request.header("Origin");
        // A proxy may have ended the TLS.
        if (!origin.isEmpty()
                && !origin.equalsIgnoreCase("https://" + host)
                && (request.isEncrypted() || !origin.equalsIgnoreCase("http://" + host)))
            throw new Refusal(HttpResponseStatus.FORBIDDEN, "the Origin is another site");
    }

    /** Anyone can point a name of theirs at this address. With TLS the browser would see that the certificate lacks it. */
    private boolean isOurs(String name) {
        return name.equalsIgnoreCase("localhost")
                || NetUtil.isValidIpV4Address(name)
                || NetUtil.isValidIpV6Address(name)
                || hostNames.stream().anyMatch(name::equalsIgnoreCase);
    }
}
