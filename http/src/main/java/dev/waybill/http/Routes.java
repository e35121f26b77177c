package dev.waybill.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.waybill.http.console.Console;
import dev.waybill.http.monitoring.Metrics;
import dev.waybill.http.rest.Rest;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/** What is served where, and the checks that come before all of it. */
final class Routes {
    private final Entrance entrance;
    private final SameSite sameSite;
    private final Console console;
    private final Rest rest;
    final Bodies bodies = new Bodies(Runtime.getRuntime().maxMemory());

    Routes(Entrance entrance, SameSite sameSite, InstantSource clock) {
        this.entrance = entrance;
        this.sameSite = sameSite;
        this.console = new Console(entrance, clock);
        this.rest = new Rest(entrance, clock);
    }

    CompletableFuture<Response> answer(Request request) {
        String path = request.path();
        if (path.equals("/health/live")) return health(request, true);
        if (path.equals("/health/ready")) return health(request, entrance.isReady());
        if (path.startsWith(Rest.PATH)) return rest.answer(request, this::check);
        check(request);
        if (path.equals("/metrics")) return Metrics.answer(entrance, request.expect(HttpMethod.GET));
        if (path.startsWith(Console.PATH)) return console.answer(request);
        if (path.equals("/") || Console.PATH.equals(path + "/"))
            return completedFuture(Response.text(HttpResponseStatus.FOUND, "See " + Console.PATH)
                    .with("Location", Console.PATH));
        throw Refusal.notFound();
    }

    private void check(Request request) {
        sameSite.check(request);
        Refusal.check(entrance.state());
    }

    private static CompletableFuture<Response> health(Request request, boolean well) {
        request.expect(HttpMethod.GET);
        return completedFuture(
                well
                        ? Response.text(HttpResponseStatus.OK, "ok")
                        : Response.text(HttpResponseStatus.SERVICE_UNAVAILABLE, "not ready"));
    }
}
