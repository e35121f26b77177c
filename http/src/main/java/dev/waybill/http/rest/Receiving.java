package dev.waybill.http.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import dev.waybill.http.Client;
import dev.waybill.http.Conversation;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.http.Steps;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.server.Entrance;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One request to get, browse or list. It has the queue open until it has been answered. */
final class Receiving {
    private static final int LONGEST_WAIT_MILLIS = 999_999_999;
    private static final int DEFAULT_LIMIT = 10;
    private static final int MOST_LISTED = 10_000;

    /** Common clients refuse an answer with much more, by when its message would have gone. */
    private static final int MOST_HEADER_BYTES = 15 << 10;

    private final Entrance entrance;
    private final Call call;
    private final Request request;
    private final Client client;
    private final Conversation conversation;
    private boolean consuming;

    Receiving(Entrance entrance, Call call, Client client) {
        this.entrance = entrance;
        this.call = call;
        this.request = call.request();
        this.client = client;
        this.conversation = client.lasting();
    }

    /** The message is only on loan until the answer has been written. */
    CompletableFuture<Response> get() {
        int waitMillis = request.number("wait", LONGEST_WAIT_MILLIS, 0);
        return open(Mqi.MQOO_INPUT_AS_Q_DEF)
                .thenCompose(handle -> conversation.borrow(handle, waitMillis))
                .thenApply(found -> {
                    Response response = answer(found);
                    consuming = found.isPresent();
                    return response;
                });
    }

    CompletableFuture<Response> browse() {
        return open(Mqi.MQOO_BROWSE)
                .thenCompose(handle -> conversation.get(handle, GetOptions.of(Mqi.MQGMO_BROWSE_FIRST)))
                .thenApply(this::answer);
    }

    CompletableFuture<Response> list() {
        int limit = request.number("limit", MOST_LISTED, DEFAULT_LIMIT);
        GetOptions next = GetOptions.of(Mqi.MQGMO_BROWSE_NEXT | Mqi.MQGMO_ACCEPT_TRUNCATED_MSG)
                .intoBufferOf(0);
        List<String> entries = new ArrayList<>();
        return open(Mqi.MQOO_BROWSE)
                .thenCompose(handle -> Steps.repeat(() -> entries.size() == limit
                        ? CompletableFuture.completedFuture(false)
                        : conversation
                                .get(handle, next)
                                .thenApply(found -> found.isPresent()
                                        && entries.add(entryFor(found.get().message())))))
                .thenApply(done -> Response.json("{\"messages\":[" + String.join(",", entries) + "]}"));
    }

    private CompletableFuture<Integer> open(int options) {
        String selector = Descriptors.selector(call);
        return request.watch()
                .thenCompose(watched -> conversation.open(call.object(), options, selector))
                .thenApply(handle -> {
                    request.whenAnswered(written -> {
                        if (written && consuming) conversation.consume(handle);
                        conversation.close(handle);
                    });
                    return handle;
                });
    }

    private Response answer(Optional<Delivery> found) {
        if (found.isEmpty()) return Response.empty(HttpResponseStatus.NO_CONTENT);
        Message message = found.get().message();
        int most = client.connection().terms().maxBodyBytes();
        if (message.bodyLength() > most)
            throw new Refusal(
                    HttpResponseStatus.INTERNAL_SERVER_ERROR,
                    Reason.DATA_LENGTH_ERROR.because("the message has " + message.bodyLength()
                            + " bytes, and the channel's MAXMSGL is " + most + "; it stays on the queue"));
        request.hold(message.length());
        Map<String, String> headers = Descriptors.write(found.get(), call.version(), entrance.queueManager());
        if (headers.values().stream().mapToInt(String::length).sum() > MOST_HEADER_BYTES)
            throw unsupported(message, "has more properties than HTTP's headers can hold; v2 leaves them out");
        return Response.of(HttpResponseStatus.OK, "text/plain;charset=utf-8", textOf(message))
                .with(headers);
    }

    private static byte[] textOf(Message message) {
        Charset charset = Ccsid.charsetOf(message);
        if (!isText(message) || charset == null) throw unsupported(message, "is not text, and REST carries only text");
        if (charset.equals(UTF_8)) return message.body();
        try {
            return charset.newDecoder().decode(message.bodyView()).toString().getBytes(UTF_8);
        } catch (CharacterCodingException e) {
            throw unsupported(message, "is not well formed in its own character set");
        }
    }

    private static boolean isText(Message message) {
        return message.get(Field.FORMAT, "").equals(Mqi.MQFMT_STRING)
                && message.get(Field.JMS_BODY, JmsBody.NULL_TEXT) == JmsBody.NULL_TEXT;
    }

    private static Refusal unsupported(Message message, String why) {
        return new Refusal(
                HttpResponseStatus.NOT_IMPLEMENTED,
                "the message " + Ids.toText(message.msgId()) + " stays on the queue, since it " + why);
    }

    private String entryFor(Message message) {
        return Json.object(json -> {
            json.writeStringProperty("messageId", Descriptors.idText(message.msgId(), call.version()));
            String correlation = Descriptors.correlationOf(message, call.version());
            if (!correlation.isEmpty()) json.writeStringProperty("correlationId", correlation);
            json.writeStringProperty("format", message.get(Field.FORMAT, ""));
        });
    }
}
