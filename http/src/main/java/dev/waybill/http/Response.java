package dev.waybill.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.HashMap;
import java.util.Map;

/** An answer, with the headers that keep a browser from running, framing or caching anything that it should not. */
@SuppressWarnings("ArrayRecordComponent") // It is neither compared nor changed.
public record Response(HttpResponseStatus status, Map<String, String> headers, byte[] body) {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
                    + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'";

    public static Response of(HttpResponseStatus status, String type, byte[] body) {
        return new Response(
                status,
                Map.of(
                        "Content-Type", type,
                        "Content-Security-Policy", POLICY,
                        "X-Content-Type-Options", "nosniff",
                        "Cross-Origin-Resource-Policy", "same-origin",
                        "Referrer-Policy", "same-origin",
                        "Cache-Control", "no-store"),
                body);
    }

    public static Response empty(HttpResponseStatus status) {
        return new Response(status, Map.of("Cache-Control", "no-store"), new byte[0]);
    }

    public static Response text(HttpResponseStatus status, String line) {
        return of(status, "text/plain; charset=utf-8", (line + "\n").getBytes(UTF_8));
    }

    public static Response json(HttpResponseStatus status, String json) {
        return of(status, "application/json", json.getBytes(UTF_8));
    }

    public static Response json(String json) {
        return json(HttpResponseStatus.OK, json);
    }

    public Response with(String header, String value) {
        return with(Map.of(header, value));
    }

    public Response with(Map<String, String> others) {
        Map<String, String> more = new HashMap<>(headers);
        more.putAll(others);
        return new Response(status, more, body);
    }
}
