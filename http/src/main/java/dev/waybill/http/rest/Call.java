package dev.waybill.http.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/**
 * A request whose route is known.
 *
 * @param queueManager blank if the route names none
 * @param object likewise the queue or the topic string
 */
record Call(Request request, Route route, int version, String queueManager, String object) {
    private static final Route[] ROUTES = Route.values();

    static Call of(Request request) {
        List<String> allowed = new ArrayList<>();
        for (Route route : ROUTES) {
            Matcher path = route.pattern.matcher(request.path());
            if (!path.matches()) continue;
            if (route.method.equals(request.method().name()))
                return new Call(request, route, Integer.parseInt(path.group(1)), name(path, 2), name(path, 3));
            allowed.add(route.method);
        }
        if (allowed.isEmpty())
            throw new Refusal(
                    HttpResponseStatus.NOT_FOUND, "nothing is served there; " + Rest.DESCRIPTION + " lists what is");
        String methods = String.join(", ", allowed);
        throw new Refusal(HttpResponseStatus.METHOD_NOT_ALLOWED, "this takes " + methods).with("Allow", methods);
    }

    /** Blank if it is absent. */
    String header(String name) {
        return textOf(request.header(name));
    }

    /** A header arrives with a character for each byte. Those are UTF-8 if they can be, and otherwise Latin-1. */
    static String textOf(String bytes) {
        String text = new String(bytes.getBytes(ISO_8859_1), UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : bytes;
    }

    private static String name(Matcher path, int group) {
        if (group > path.groupCount()) return "";
        try {
            return textOf(URLDecoder.decode(path.group(group).replace("+", "%2B"), ISO_8859_1));
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("the URL has a % that two hex digits do not follow; write % itself as %25");
        }
    }
}
