package dev.waybill.http;

import dev.waybill.admin.Json;
import dev.waybill.protocol.Outcome;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.slf4j.LoggerFactory;

/** Ends a request with an error: a JSON object with a line for a person, and the reason's number if there is one. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient HttpResponseStatus status;
    private final transient Map<String, String> headers;
    private final int reason;

    public Refusal(HttpResponseStatus status, String why) {
        this(status, 0, why);
    }

    public Refusal(HttpResponseStatus status, int reason, String why) {
        this(status, reason, why, Map.of());
    }

    public Refusal(HttpResponseStatus status, Outcome outcome) {
        this(status, outcome.reason().code(), outcome.toString());
    }

    public Refusal(Outcome outcome) {
        this(statusOf(outcome), outcome);
    }

    private Refusal(HttpResponseStatus status, int reason, String why, Map<String, String> headers) {
        super(why, null, false, false);
        this.status = status;
        this.reason = reason;
        this.headers = headers;
    }

    /** What a request failed with. Anything but a refusal is a fault of ours, and is logged. */
    public static Refusal of(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof Refusal refusal) return refusal;
        LoggerFactory.getLogger(Refusal.class).warn("An HTTP request failed", cause);
        return new Refusal(
                HttpResponseStatus.INTERNAL_SERVER_ERROR, "the request failed; the queue manager has logged why");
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
        return new Refusal(status, reason, why(), Map.of(header, value));
    }

    /** Asks for HTTP Basic if that is what is lacking, since some clients send it only then. */
    public Refusal challenging() {
        return status.equals(HttpResponseStatus.UNAUTHORIZED)
                ? with("WWW-Authenticate", "Basic realm=\"Waybill\", charset=\"UTF-8\"")
                : this;
    }

    public HttpResponseStatus status() {
        return status;
    }

    /** 0 if it has none. */
    public int reason() {
        return reason;
    }

    public String why() {
        return String.valueOf(getMessage());
    }

    public Response response() {
        return response(status, Json.object(json -> {
            json.writeStringProperty("error", why());
            if (reason != 0) json.writeNumberProperty("reason", reason);
        }));
    }

    /** In another API's form. */
    public Response response(HttpResponseStatus as, String json) {
        return Response.json(as, json).with(headers);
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
