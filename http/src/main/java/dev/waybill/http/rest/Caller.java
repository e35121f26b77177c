package dev.waybill.http.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.http.Client;
import dev.waybill.http.Request;
import dev.waybill.server.Entrance;
import io.netty.channel.Channel;
import io.netty.util.AttributeKey;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whoever is at the other end of a socket. Its requests share one client for as long as they have the same credentials. */
final class Caller {
    private static final AttributeKey<Caller> KEY = AttributeKey.valueOf(Caller.class, "caller");
    private static final Pattern PRODUCT = Pattern.compile("[\\w.-]{1,23}");

    /** A changed password or channel rule has its effect within this time. */
    private static final Duration TRUSTED = Duration.ofMinutes(1);

    private @Nullable Client client;
    private byte[] credentials = {};
    private Instant until = Instant.MIN;

    private Caller() {}

    static Caller at(Channel socket) {
        Caller known = socket.attr(KEY).get();
        if (known != null) return known;
        Caller caller = new Caller();
        socket.attr(KEY).set(caller);
        var _ = socket.closeFuture().addListener(closed -> caller.leave());
        return caller;
    }

    CompletableFuture<Client> signIn(Entrance entrance, Request request, String authorization, Instant now) {
        byte[] given = authorization.getBytes(UTF_8);
        // A proxy's socket carries many people's requests, so the comparison must not tell one of another's password.
        if (client != null && !client.isOver() && now.isBefore(until) && MessageDigest.isEqual(given, credentials))
            return CompletableFuture.completedFuture(client);
        leave();
        Matcher product = PRODUCT.matcher(request.header("User-Agent"));
        String application = product.lookingAt() ? "REST " + product.group() : "REST";
        return Client.signIn(entrance, request, authorization, application, true)
                .thenApply(admitted -> {
                    admitted.keep();
                    admitted.connection().byRequest();
                    client = admitted;
                    credentials = given;
                    until = now.plus(TRUSTED);
                    if (!request.socket().isActive()) leave();
                    return admitted;
                });
    }

    private void leave() {
        if (client != null) client.leave();
        client = null;
    }
}
