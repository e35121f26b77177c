package dev.waybill.http.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import dev.waybill.http.Client;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.CookieHeaderNames;
import io.netty.handler.codec.http.cookie.DefaultCookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import io.netty.handler.codec.http.cookie.ServerCookieEncoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Who is signed in to the console. A session takes two secrets: a cookie, which no script can read, and a CSRF token,
 * which unlike a cookie is not sent to the host's other ports. A ticket is a session that no browser has claimed yet.
 */
final class Sessions {
    private static final Duration TICKET_LIFE = Duration.ofMinutes(2);
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(30);
    private static final Duration LONGEST_LIFE = Duration.ofHours(12);
    private static final int SWEEP_SECONDS = 10;
    private static final int MOST_FOR_A_USER = 32;

    private static final class Session {
        final Client client;
        final InetAddress address;
        final boolean encrypted;
        final Instant lastMoment;
        Instant expiry;

        /** Blank while it is a ticket. */
        String csrf = "";

        Session(Client client, Request request, Instant now) {
            this.client = client;
            this.address = request.address();
            this.encrypted = request.isEncrypted();
            this.lastMoment = now.plus(LONGEST_LIFE);
            this.expiry = now.plus(TICKET_LIFE);
        }

        String user() {
            return client.connection().caller().user();
        }

        /** CHLAUTH judged it by its address and its TLS. */
        boolean suits(Request request) {
            return encrypted == request.isEncrypted()
                    && (address.equals(request.address())
                            || (address.isLoopbackAddress() && request.address().isLoopbackAddress()));
        }
    }

    private final Map<String, Session> bySecret = new LinkedHashMap<>();
    private final SecureRandom random = new SecureRandom();
    private final Entrance entrance;
    private final InstantSource clock;
    private boolean sweeping;

    Sessions(Entrance entrance, InstantSource clock) {
        this.entrance = entrance;
        this.clock = clock;
    }

    CompletableFuture<Response> signIn(Request request) {
        return admit(request).thenApply(ticket -> claim(ticket, request));
    }

    CompletableFuture<Response> issueTicket(Request request) {
        return admit(request)
                .thenApply(ticket -> Response.json(Json.object(json -> json.writeStringProperty("ticket", ticket))));
    }

    /** The ticket comes in place of the CSRF token. */
    Response redeem(Request request) {
        return claim(request.header(Console.CSRF_HEADER), request);
    }

    Response describe(Request request) {
        return describe(find(request));
    }

    Response signOut(Request request) {
        find(request).client.end();
        return Response.json("{}").with("Set-Cookie", cookie(request, "", 0));
    }

    Client clientOf(Request request) {
        return find(request).client;
    }

    private CompletableFuture<String> admit(Request request) {
        return Client.signIn(entrance, request, "waybill console", false).thenApply(client -> {
            client.keep();
            Session session = new Session(client, request, clock.instant());
            List<Session> own = bySecret.values().stream()
                    .filter(other -> !other.client.isOver() && other.user().equals(session.user()))
                    .toList();
            if (own.size() >= MOST_FOR_A_USER) own.get(0).client.end();
            if (!sweeping) {
                var _ = request.socket()
                        .eventLoop()
                        .scheduleWithFixedDelay(this::sweep, SWEEP_SECONDS, SWEEP_SECONDS, TimeUnit.SECONDS);
            }
            sweeping = true;
            String ticket = secret();
            bySecret.put(ticket, session);
            return ticket;
        });
    }

    private Response claim(String ticket, Request request) {
        sweep();
        Session session = bySecret.get(ticket);
        if (session == null || !session.csrf.isEmpty() || !session.suits(request))
            throw new Refusal(
                    HttpResponseStatus.UNAUTHORIZED,
                    "that link has been used, has expired or is for another machine; waybill console makes another");
        bySecret.remove(ticket);
        String id = secret();
        bySecret.put(id, session);
        session.csrf = secret();
        session.expiry = clock.instant().plus(LONGEST_IDLE);
        return describe(session).with("Set-Cookie", cookie(request, id, Cookie.UNDEFINED_MAX_AGE));
    }

    private Session find(Request request) {
        sweep();
        Session session = ServerCookieDecoder.LAX.decodeAll(request.header("Cookie")).stream()
                .filter(cookie -> cookie.name().equals(cookieName(request)))
                .map(cookie -> bySecret.get(cookie.value()))
                .filter(found -> found != null && !found.csrf.isEmpty() && found.suits(request))
                .findFirst()
                .orElseThrow(() -> new Refusal(HttpResponseStatus.UNAUTHORIZED, "sign in first"));
        if (!MessageDigest.isEqual(request.header(Console.CSRF_HEADER).getBytes(UTF_8), session.csrf.getBytes(UTF_8)))
            throw new Refusal(HttpResponseStatus.FORBIDDEN, "the CSRF token is not this session's; sign in again");
        session.expiry = clock.instant().plus(LONGEST_IDLE);
        return session;
    }

    private Response describe(Session session) {
        return Response.json(Json.object(json -> json.writeStringProperty("user", session.user())
                .writeStringProperty("queueManager", entrance.queueManager())
                .writeStringProperty("csrf", session.csrf)));
    }

    private void sweep() {
        Instant now = clock.instant();
        bySecret.values().removeIf(session -> {
            boolean over = session.client.isOver() || now.isAfter(session.expiry) || now.isAfter(session.lastMoment);
            if (over) session.client.end();
            return over;
        });
    }

    private String secret() {
        byte[] bytes = new byte[24];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private static String cookie(Request request, String value, long maxAgeSeconds) {
        DefaultCookie cookie = new DefaultCookie(cookieName(request), value);
        cookie.setPath(Console.PATH);
        cookie.setHttpOnly(true);
        cookie.setSecure(request.isEncrypted());
        cookie.setSameSite(CookieHeaderNames.SameSite.Strict);
        cookie.setMaxAge(maxAgeSeconds);
        return ServerCookieEncoder.STRICT.encode(cookie);
    }

    /** The queue managers of one host share a browser's cookies. */
    private static String cookieName(Request request) {
        return "waybill-" + ((InetSocketAddress) request.socket().localAddress()).getPort();
    }
}
