package dev.waybill.http.rest;

import dev.waybill.admin.Json;
import dev.waybill.http.Refusal;
import dev.waybill.http.Response;
import dev.waybill.protocol.Reason;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Gives a refusal the status and the JSON that a client of IBM MQ's REST API expects. */
final class Errors {
    static final int Q_MGR_NAME_ERROR = 2058;

    private Errors() {}

    static Response answer(Refusal refusal) {
        HttpResponseStatus status = statusOf(refusal);
        String id = idOf(status, refusal.reason());
        return refusal.challenging()
                .response(
                        status,
                        Json.object(json -> json.writeArrayPropertyStart("error")
                                .writeStartObject()
                                .writeStringProperty("type", "rest")
                                .writeStringProperty("msgId", id)
                                .writeStringProperty("message", id + ": " + refusal.why())
                                .writeStringProperty("explanation", status.reasonPhrase())
                                .writeStringProperty(
                                        "action",
                                        status.equals(HttpResponseStatus.SERVICE_UNAVAILABLE)
                                                ? "Try again shortly."
                                                : "Mend what the message names, and try again.")
                                .writeNumberProperty("completionCode", refusal.reason() == 0 ? 0 : 2)
                                .writeNumberProperty("reasonCode", refusal.reason())
                                .writeEndObject()
                                .writeEndArray()));
    }

    /** A conflict is what the port calls any reason for which it has nothing better. */
    private static HttpResponseStatus statusOf(Refusal refusal) {
        if (!refusal.status().equals(HttpResponseStatus.CONFLICT)) return refusal.status();
        return switch (Reason.of(refusal.reason())) {
            case PUT_INHIBITED, GET_INHIBITED -> HttpResponseStatus.METHOD_NOT_ALLOWED;
            case UNKNOWN_ALIAS_BASE_Q, UNKNOWN_REMOTE_Q_MGR, Q_DELETED -> HttpResponseStatus.NOT_FOUND;
            case OBJECT_NAME_ERROR, TOPIC_STRING_ERROR, OPTION_NOT_VALID_FOR_TYPE, PERSISTENT_NOT_ALLOWED ->
                HttpResponseStatus.BAD_REQUEST;
            case MSG_TOO_BIG_FOR_Q, MSG_TOO_BIG_FOR_Q_MGR -> HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
            default -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
        };
    }

    private static String idOf(HttpResponseStatus status, int reason) {
        if (reason == Q_MGR_NAME_ERROR) return "MQWB0009E";
        if (status.equals(HttpResponseStatus.FORBIDDEN) && reason != 0) return "MQWB0103E";
        if (status.equals(HttpResponseStatus.NOT_IMPLEMENTED)) return "MQWB0309E";
        return "WAYB0" + status.code() + "E";
    }
}
