package dev.waybill.http.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.http.Client;
import dev.waybill.http.Refusal;
import dev.waybill.http.Response;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Welcome;
import dev.waybill.server.Entrance;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Puts or publishes a request's body, and answers once that is durable. */
final class Sending {
    private static final Pattern TEXT = Pattern.compile(
            "(text/(plain|html|xml)|application/(json|xml))\\s*(;\\s*charset=\"?utf-?8\"?\\s*)?;?",
            Pattern.CASE_INSENSITIVE);

    private Sending() {}

    static CompletableFuture<Response> send(Entrance entrance, Call call, Client client) {
        if (!TEXT.matcher(call.request().header("Content-Type")).matches())
            throw new Refusal(
                    HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE,
                    "the Content-Type must be text/plain, text/html, text/xml, application/json or application/xml, in UTF-8");
        byte[] msgId = new Ids(entrance.queueManager()).next();
        MessageBuilder builder = Descriptors.read(call).msgId(msgId).set(Field.FORMAT, Mqi.MQFMT_STRING);
        Welcome terms = client.connection().terms();
        return client.room()
                .thenCompose(room -> call.request().body(Math.min(terms.maxBodyBytes(), terms.maxMessageBytes())))
                .thenCompose(body -> {
                    if (!ByteBufUtil.isText(Unpooled.wrappedBuffer(body), UTF_8))
                        throw Refusal.badRequest("the body is not UTF-8, and REST carries only text");
                    return put(call, client, builder.body(body).build());
                })
                .thenApply(outcome -> {
                    Refusal.check(outcome);
                    return Response.empty(HttpResponseStatus.CREATED)
                            .with(Descriptors.MESSAGE_ID, Descriptors.idText(msgId, call.version()));
                });
    }

    private static CompletableFuture<Outcome> put(Call call, Client client, Message message) {
        return call.route() == Route.PUBLISH
                ? client.lasting().publish(Topic.of(call.object()), Mqi.MQPMO_NO_SYNCPOINT, message)
                : client.lasting().put1(call.object(), Mqi.MQPMO_NO_SYNCPOINT, message);
    }
}
