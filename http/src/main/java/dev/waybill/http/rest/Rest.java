package dev.waybill.http.rest;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.waybill.admin.Json;
import dev.waybill.http.Client;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Finds a request's route, signs its caller in, and hands it on. */
public final class Rest {
    public static final String PATH = "/ibmmq/rest/";
    public static final String DESCRIPTION = PATH + "openapi.json";

    private static final String CSRF_HEADER = "ibm-mq-rest-csrf-token";

    private final Entrance entrance;
    private final InstantSource clock;
    private final Logins logins;

    public Rest(Entrance entrance, InstantSource clock) {
        this.entrance = entrance;
        this.clock = clock;
        this.logins = new Logins(entrance, clock);
    }

    /** The guard refuses what no path of the port accepts. It runs here so that its errors have this API's form. */
    public CompletableFuture<Response> answer(Request request, Consumer<Request> guard) {
        return completedFuture(request)
                .thenCompose(same -> {
                    guard.accept(request);
                    return request.path().equals(DESCRIPTION) ? description(request) : answer(Call.of(request));
                })
                .exceptionally(failure -> Errors.answer(Refusal.of(failure)));
    }

    private CompletableFuture<Response> answer(Call call) {
        Request request = call.request();
        if (call.route() == Route.LOG_IN) return logins.logIn(request);
        // No other site's form can add a header, though a browser would add a password or a cookie to it.
        if (!request.method().equals(HttpMethod.GET)
                && request.headers(CSRF_HEADER).isEmpty())
            throw new Refusal(HttpResponseStatus.FORBIDDEN, "add the header " + CSRF_HEADER + ", with any value");
        return Caller.at(request.socket())
                .signIn(entrance, request, logins.authorizationOf(request), clock.instant())
                .thenCompose(client -> answer(call, client));
    }

    private CompletableFuture<Response> answer(Call call, Client client) {
        if (!call.queueManager().isEmpty() && !entrance.answersTo(call.queueManager()))
            throw new Refusal(
                    HttpResponseStatus.NOT_FOUND,
                    Errors.Q_MGR_NAME_ERROR,
                    "2058 Q_MGR_NAME_ERROR: this is " + entrance.queueManager() + ", and not " + call.queueManager());
        return switch (call.route()) {
            case PUT, PUBLISH -> Sending.send(entrance, call, client);
            case GET -> new Receiving(entrance, call, client).get();
            case BROWSE -> new Receiving(entrance, call, client).browse();
            case LIST -> new Receiving(entrance, call, client).list();
            case MQSC -> Commands.run(call.request(), client);
            case QUEUE_MANAGERS, QUEUE_MANAGER ->
                completedFuture(Response.json(Json.object(json -> json.writeArrayPropertyStart("qmgr")
                        .writeStartObject()
                        .writeStringProperty("name", entrance.queueManager())
                        .writeStringProperty("state", "running")
                        .writeEndObject()
                        .writeEndArray())));
            case USER -> completedFuture(Logins.describe(client));
            case LOG_OUT -> completedFuture(logins.logOut(call.request()));
            case LOG_IN -> throw new IllegalStateException("a login has no caller yet");
        };
    }

    private static CompletableFuture<Response> description(Request request) {
        request.expect(HttpMethod.GET);
        return CompletableFuture.supplyAsync(() -> {
            try (InputStream file = Objects.requireNonNull(Rest.class.getResourceAsStream("openapi.json"))) {
                return Response.of(HttpResponseStatus.OK, "application/json", file.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
