package dev.waybill.tests.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import java.io.IOException;
import java.net.Socket;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.SocketFactory;

/** An HTTP client that sends exactly the headers that it is given, which the JDK's will not. */
public record Http(SocketFactory sockets, String host, int port, Map<String, String> headers) {
    public record Reply(int status, String head, String body) {
        public String text(String name) {
            return Json.strings(body).get(name);
        }

        /** Null if it is absent. */
        String header(String name) {
            return head.lines()
                    .filter(line -> line.startsWith(name + ": "))
                    .map(line -> line.substring(name.length() + 2))
                    .findFirst()
                    .orElse(null);
        }

        List<Map<String, String>> objects() {
            return Json.objects(body);
        }
    }

    public Http(SocketFactory sockets, String host, int port) {
        this(sockets, host, port, Map.of("Host", host + ":" + port, "Connection", "close"));
    }

    Http(int port) {
        this(SocketFactory.getDefault(), "127.0.0.1", port);
    }

    /** Null leaves the header out. */
    public Http with(String header, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.compute(header, (name, old) -> value);
        return new Http(sockets, host, port, changed);
    }

    public Http as(String user, String password) {
        return with(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)))
                .with("X-Waybill-CSRF", "none");
    }

    /** With the cookie and the CSRF token that a sign-in gave, and no password. */
    public Http inSession(Reply signedIn) {
        return with("Authorization", null)
                .with("Cookie", signedIn.head.replaceFirst("(?s).*Set-Cookie: ([^;]*).*", "$1"))
                .with("X-Waybill-CSRF", signedIn.text("csrf"));
    }

    public Reply get(String path) throws IOException {
        return send(head("GET", path) + "\r\n");
    }

    public Reply call(String call) throws IOException {
        return call(call, "");
    }

    Reply call(String call, String body) throws IOException {
        return send("POST", "/console/api/" + call, body);
    }

    Reply send(String method, String path, String body) throws IOException {
        return send(request(method, path, body));
    }

    String request(String method, String path, String body) {
        return head(method, path) + "Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
    }

    /** Without its blank line. */
    String head(String method, String path) {
        StringBuilder head = new StringBuilder(method + " " + path + " HTTP/1.1\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        return head.toString();
    }

    /** The body is all that follows the first head. */
    Reply send(String bytes) throws IOException {
        try (Socket socket = sockets.createSocket(host, port)) {
            socket.getOutputStream().write(bytes.getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }
}
