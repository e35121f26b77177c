package dev.waybill.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.LocalToken;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Base64;

/** Reads the Authorization header: Basic for a user and a password, or Bearer for admin's token. */
final class Credentials {
    private Credentials() {}

    static Hello of(String authorization, String application) {
        String[] words = authorization.split(" +", 2);
        if (words.length == 2 && words[0].equalsIgnoreCase("Bearer"))
            return hello(LocalToken.USER, words[1], application);
        if (words.length == 2 && words[0].equalsIgnoreCase("Basic")) {
            String[] pair = decoded(words[1]).split(":", 2);
            if (pair.length == 2) return hello(pair[0], pair[1], application);
        }
        throw new Refusal(
                HttpResponseStatus.UNAUTHORIZED,
                "sign in with HTTP Basic, or with what waybill token prints as a bearer token");
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    private static Hello hello(String user, String password, String application) {
        return new Hello(user, password, application, Hello.DEFAULT_CHANNEL, 0);
    }
}
