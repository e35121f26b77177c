package dev.waybill.http.console;

import dev.waybill.admin.Json;
import dev.waybill.admin.MessageJson;
import dev.waybill.http.Client;
import dev.waybill.http.Conversation;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.http.Steps;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.JsonGenerator;

/** Shows a page of a queue's messages, or one of them, with a dead letter's header decoded and taken off its body. */
final class Browsing {
    private static final int PAGE_MESSAGES = 50;
    private static final int PAGE_BYTES = 1 << 20;
    private static final int MOST_SKIPPED = 10_000;
    private static final int MOST_BODY_BYTES = 256 << 10;
    private static final GetOptions NEXT = GetOptions.of(Mqi.MQGMO_BROWSE_NEXT | Mqi.MQGMO_ACCEPT_TRUNCATED_MSG)
            .intoBufferOf(MessageKey.BODY_BYTES);

    private final List<Delivery> found = new ArrayList<>();
    private int toSkip;
    private int bytes;
    private boolean more;

    private Browsing(int toSkip) {
        this.toSkip = toSkip;
    }

    static CompletableFuture<Response> page(Client client, Request request) {
        Browsing page = new Browsing(request.number("skip", MOST_SKIPPED, 0));
        return client.converse(conversation -> open(conversation, request)
                        .thenCompose(handle -> Steps.repeat(() -> conversation
                                .get(handle, NEXT)
                                .thenApply(next -> next.isPresent() && page.add(next.get())))))
                .thenApplyAsync(done -> Response.json(Json.object(json -> {
                    json.writeBooleanProperty("more", page.more).writeArrayPropertyStart("messages");
                    page.found.forEach(delivery -> json.writeRawValue(jsonOf(delivery)));
                    json.writeEndArray();
                })));
    }

    static CompletableFuture<Response> one(Client client, Request request) {
        MessageKey key = MessageKey.parse(request.required("key"));
        return client.converse(conversation -> open(conversation, request)
                        .thenCompose(handle ->
                                key.find(conversation, handle, Mqi.MQGMO_ACCEPT_TRUNCATED_MSG, MOST_BODY_BYTES)))
                .thenApplyAsync(delivery -> Response.json(jsonOf(delivery)));
    }

    /** Returns whether to go on. */
    private boolean add(Delivery delivery) {
        if (toSkip-- > 0) return true;
        more = found.size() == PAGE_MESSAGES || bytes >= PAGE_BYTES;
        if (!more) found.add(delivery);
        bytes += delivery.message().length();
        return !more;
    }

    private static CompletableFuture<Integer> open(Conversation conversation, Request request) {
        return conversation.open(request.required("queue"), Mqi.MQOO_BROWSE, request.parameter("selector"));
    }

    private static String jsonOf(Delivery delivery) {
        Message stored = delivery.message();
        DeadLetterHeader header = DeadLetterHeader.read(stored);
        Message message = header == null ? stored : header.removeFrom(stored);
        return Json.object(json -> {
            json.writeStringProperty("key", MessageKey.of(stored).toString())
                    .writeNumberProperty(
                            "length", delivery.dataLength() - (header == null ? 0 : DeadLetterHeader.LENGTH))
                    .writeBooleanProperty("cut", stored.bodyLength() < delivery.dataLength())
                    .writeStringProperty("format", message.get(Field.FORMAT, ""))
                    .writeStringProperty("user", message.get(Field.USER_IDENTIFIER, ""))
                    .writeStringProperty("application", message.get(Field.PUT_APPL_NAME, ""))
                    .writeName("message")
                    .writeRawValue(MessageJson.of(delivery.with(message, Reason.NONE)));
            if (header != null) write(json, header);
        });
    }

    private static void write(JsonGenerator json, DeadLetterHeader header) {
        Reason reason = Reason.of(header.reason());
        json.writeObjectPropertyStart("deadLetter")
                .writeNumberProperty("reason", header.reason())
                .writeStringProperty("reasonName", reason.code() == header.reason() ? reason.name() : "")
                .writeStringProperty("queue", header.destQName())
                .writeStringProperty("queueManager", header.destQMgrName())
                .writeStringProperty("application", header.putApplName())
                .writeStringProperty("date", header.putDate())
                .writeStringProperty("time", header.putTime())
                .writeEndObject();
    }
}
