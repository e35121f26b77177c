package dev.waybill.http.rest;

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
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The cookies that stand for a user and a password. Each socket still signs in, so that its own channel rules apply and a
 * new password ends the login. The password is kept under a one-time pad, which only the cookie has.
 */
final class Logins {
    private static final String COOKIE = "LtpaToken2";
    private static final Duration LIFE = Duration.ofHours(2);
    private static final int MOST_BODY_BYTES = 2048;
    private static final int MOST_FOR_A_USER = 1000;
    private static final int ID_BYTES = 24;
    private static final HexFormat HEX = HexFormat.of();

    /** The masked credentials are in hex. */
    private record Login(String user, String masked, Instant expiry) {}

    private final Map<String, Login> byId = new LinkedHashMap<>();
    private final SecureRandom random = new SecureRandom();
    private final Entrance entrance;
    private final InstantSource clock;

    Logins(Entrance entrance, InstantSource clock) {
        this.entrance = entrance;
        this.clock = clock;
    }

    CompletableFuture<Response> logIn(Request request) {
        return request.body(MOST_BODY_BYTES).thenCompose(body -> {
            JsonBody given = JsonBody.of(body);
            String user = given.required("username");
            byte[] credentials = (user + ":" + given.required("password")).getBytes(UTF_8);
            return Client.signIn(entrance, request, basic(credentials), "REST login", false)
                    .thenApply(client -> answer(
                            request, remember(client.connection().caller().user(), credentials), LIFE));
        });
    }

    Response logOut(Request request) {
        byId.remove(idOf(tokenOf(request)));
        return answer(request, "", Duration.ZERO);
    }

    /** The request's own Authorization, or else that for which its cookie stands, or else blank. */
    String authorizationOf(Request request) {
        String own = request.header("Authorization");
        String token = own.isEmpty() ? tokenOf(request) : "";
        if (token.isEmpty()) return own;
        Login login = byId.get(idOf(token));
        String pad = token.substring(idOf(token).length());
        if (login == null
                || clock.instant().isAfter(login.expiry)
                || pad.length() != login.masked.length()
                || !pad.chars().allMatch(HexFormat::isHexDigit))
            throw new Refusal(HttpResponseStatus.UNAUTHORIZED, "that login has ended; log in again");
        return basic(xor(HEX.parseHex(login.masked), HEX.parseHex(pad)));
    }

    static Response describe(Client client) {
        var caller = client.connection().caller();
        return Response.json(Json.object(json -> {
            json.writeArrayPropertyStart("user").writeStartObject().writeStringProperty("name", caller.user());
            json.writeArrayPropertyStart("role");
            if (caller.isAdministrator()) json.writeString("MQWebAdmin");
            json.writeString("MQWebUser").writeEndArray().writeEndObject().writeEndArray();
        }));
    }

    private String remember(String user, byte[] credentials) {
        Instant now = clock.instant();
        byId.values().removeIf(login -> now.isAfter(login.expiry));
        List<Login> own =
                byId.values().stream().filter(login -> login.user.equals(user)).toList();
        if (own.size() >= MOST_FOR_A_USER) byId.values().remove(own.get(0));
        String id = HEX.formatHex(randomBytes(ID_BYTES));
        byte[] pad = randomBytes(credentials.length);
        byId.put(id, new Login(user, HEX.formatHex(xor(credentials, pad)), now.plus(LIFE)));
        return id + HEX.formatHex(pad);
    }

    private byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static byte[] xor(byte[] bytes, byte[] pad) {
        byte[] result = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) result[i] = (byte) (bytes[i] ^ pad[i]);
        return result;
    }

    private static String basic(byte[] credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials);
    }

    private static String tokenOf(Request request) {
        return ServerCookieDecoder.LAX.decodeAll(request.header("Cookie")).stream()
                .filter(cookie -> cookie.name().equals(COOKIE))
                .map(Cookie::value)
                .findFirst()
                .orElse("");
    }

    private static String idOf(String token) {
        return token.substring(0, Math.min(2 * ID_BYTES, token.length()));
    }

    private static Response answer(Request request, String token, Duration life) {
        DefaultCookie cookie = new DefaultCookie(COOKIE, token);
        cookie.setPath(Rest.PATH);
        cookie.setMaxAge(life.toSeconds());
        cookie.setSameSite(CookieHeaderNames.SameSite.Strict);
        cookie.setSecure(request.isEncrypted());
        cookie.setHttpOnly(true);
        return Response.empty(HttpResponseStatus.NO_CONTENT)
                .with("Set-Cookie", ServerCookieEncoder.STRICT.encode(cookie));
    }
}
