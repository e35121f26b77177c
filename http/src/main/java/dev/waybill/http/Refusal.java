package dev.waybill.http;

import dev.waybill.admin.Json;
import dev.waybill.protocol.Outcome;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Ends a request with an error: a JSON object with a line for a person, and the reason's number if there is one. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Response response;

    public Refusal(HttpResponseStatus status, String why) {
        this(Response.json(status, Json.object(json -> json.writeStringProperty("error", why))));
    }

    public Refusal(HttpResponseStatus status, Outcome outcome) {
        this(Response.json(
                status,
                Json.object(json -> json.writeStringProperty("error", outcome.toString())
                        .writeNumberProperty("reason", outcome.reason().code()))));
    }

    public Refusal(Outcome outcome) {
        this(statusOf(outcome), outcome);
    }

    private Refusal(Response response) {
        super(response.status().toString(), null, false, false);
        this.response = response;
    }

    public static void check(Outcome outcome) {
        if (outcome.failed()) throw new Refusal(outcome);
    }

    public static Refusal badRequest(String why) {
        return new Refusal(HttpResponseStatus.BAD_REQUEST, why);
    }

    public static Refusal notFound() {
        return new Refusal(HttpResponseStatus.NOT_FOUND, "nothing is served there; the console is at /console/");
    }

    public Refusal with(String header, String value) {
        return new Refusal(response.with(header, value));
    }

    public Response response() {
        return response;
    }

    private static HttpResponseStatus statusOf(Outcome outcome) {
        return switch (outcome.reason()) {
            case NOT_AUTHORIZED -> HttpResponseStatus.FORBIDDEN;
            case UNKNOWN_OBJECT_NAME, NO_MSG_AVAILABLE -> HttpResponseStatus.NOT_FOUND;
            case SELECTOR_SYNTAX_ERROR -> HttpResponseStatus.BAD_REQUEST;
            case Q_MGR_NOT_AVAILABLE, Q_MGR_QUIESCING, CF_NOT_AVAILABLE, CHANNEL_NOT_AVAILABLE, CALL_INTERRUPTED ->
                HttpResponseStatus.SERVICE_UNAVAILABLE;
            default -> HttpResponseStatus.CONFLICT;
        };
    }
}
