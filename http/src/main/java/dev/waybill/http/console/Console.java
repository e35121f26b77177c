package dev.waybill.http.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.http.Client;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/** The console's paths: its files, which anyone may read, and its calls, which run as whoever has signed in. */
public final class Console {
    public static final String PATH = "/console/";

    /** Takes an Authorization, and gives a link's {@code ticket}. */
    public static final String TICKETS = PATH + "api/ticket";

    /** Has the session's CSRF token. A call that starts a session has it too, with any value. */
    public static final String CSRF_HEADER = "X-Waybill-CSRF";

    private static final String API = PATH + "api/";
    private static final int MOST_SCRIPT_BYTES = 256 << 10;

    private final Entrance entrance;
    private final Sessions sessions;

    public Console(Entrance entrance, InstantSource clock) {
        this.entrance = entrance;
        this.sessions = new Sessions(entrance, clock);
    }

    public CompletableFuture<Response> answer(Request request) {
        // Not even the page is served, since it would ask for a password.
        if (!entrance.mayCarrySecrets(request.socket()))
            throw new Refusal(
                    HttpResponseStatus.FORBIDDEN,
                    "from another machine the console needs TLS; use https://, or have an administrator ALTER QMGR PLAINPWD(ANYWHERE)");
        if (!request.path().startsWith(API))
            return Assets.answer(request.expect(HttpMethod.GET).path().substring(PATH.length()));
        request.expect(HttpMethod.POST);
        // No other site's form can add a header, and its scripts would first need a leave that is never given.
        if (request.header(CSRF_HEADER).isEmpty())
            throw new Refusal(HttpResponseStatus.FORBIDDEN, "the header " + CSRF_HEADER + " is missing");
        String call = request.path().substring(API.length());
        return switch (call) {
            case "sign-in" -> sessions.signIn(request);
            case "ticket" -> sessions.issueTicket(request);
            case "redeem" -> CompletableFuture.completedFuture(sessions.redeem(request));
            case "session" -> CompletableFuture.completedFuture(sessions.describe(request));
            case "sign-out" -> CompletableFuture.completedFuture(sessions.signOut(request));
            default -> work(call, sessions.clientOf(request), request);
        };
    }

    private CompletableFuture<Response> work(String call, Client client, Request request) {
        return switch (call) {
            case "mqsc" ->
                request.body(MOST_SCRIPT_BYTES).thenCompose(script -> Reports.mqsc(client, new String(script, UTF_8)));
            case "queues" -> Reports.queues(client);
            case "applications" -> Reports.applications(client, request.parameters("splat"));
            case "browse" -> Browsing.page(client, request);
            case "message" -> Browsing.one(client, request);
            case "put" -> Putting.put(entrance, client, request);
            case "move", "retry", "discard" -> Transfer.run(entrance, client, request, call);
            default -> throw Refusal.notFound();
        };
    }
}
