package dev.waybill.http.console;

import dev.waybill.admin.Json;
import dev.waybill.http.Client;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Puts a request's body as one text message. */
final class Putting {
    private static final int MOST_BYTES = 4 << 20;

    private Putting() {}

    static CompletableFuture<Response> put(Entrance entrance, Client client, Request request) {
        String queue = request.required("queue");
        byte[] msgId = new Ids(entrance.queueManager()).next();
        MessageBuilder builder = described(request).msgId(msgId);
        checkRoom(entrance);
        return request.body(Math.min(MOST_BYTES, client.connection().terms().maxBodyBytes()))
                .thenCompose(body -> client.converse(conversation -> conversation.put1(
                        queue, Mqi.MQPMO_NO_SYNCPOINT, builder.body(body).build())))
                .thenApply(outcome -> {
                    Refusal.check(outcome);
                    return Response.json(Json.object(json -> json.writeStringProperty("msgId", Ids.toText(msgId))));
                });
    }

    static void checkRoom(Entrance entrance) {
        if (entrance.isCongested())
            throw new Refusal(HttpResponseStatus.SERVICE_UNAVAILABLE, "the disk is behind; try again in a moment");
    }

    private static MessageBuilder described(Request request) {
        MessageBuilder builder = Message.builder()
                .set(Field.FORMAT, Mqi.MQFMT_STRING)
                .priority(request.number("priority", Limits.MAX_PRIORITY, Mqi.MQPRI_PRIORITY_AS_Q_DEF))
                .persistence(
                        switch (request.parameter("persistent")) {
                            case "" -> Persistence.AS_Q_DEF;
                            case "yes" -> Persistence.PERSISTENT;
                            case "no" -> Persistence.NOT_PERSISTENT;
                            default -> throw Refusal.badRequest("persistent must be yes or no");
                        });
        if (!request.parameter("correlationId").isEmpty()) builder.correlationText(request.parameter("correlationId"));
        Set<String> names = new HashSet<>();
        for (String property : request.parameters("property")) {
            String[] pair = property.split("=", 2);
            String name = pair[0].strip();
            if (pair.length < 2 || name.isEmpty())
                throw Refusal.badRequest("a property is a name, = and a value, not " + property);
            if (!names.add(name)) throw Refusal.badRequest("the property " + name + " is given twice");
            builder.property(name, pair[1]);
        }
        return builder;
    }
}
