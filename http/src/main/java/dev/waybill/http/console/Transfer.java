package dev.waybill.http.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.waybill.admin.Json;
import dev.waybill.http.Client;
import dev.waybill.http.Conversation;
import dev.waybill.http.Refusal;
import dev.waybill.http.Request;
import dev.waybill.http.Response;
import dev.waybill.http.Steps;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import dev.waybill.server.Entrance;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Moves, retries or discards one message, or a batch from the front of a queue, in one unit of work. Each is locked and
 * put before it is got, so that a refusal backs nothing out and leaves its backout count as it was.
 */
final class Transfer {
    private static final int MOST_MESSAGES = 200;
    private static final int MOST_BYTES = 4 << 20;
    private static final int PUT = Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_SET_ALL_CONTEXT | Verbs.FORWARDED;
    private static final GetOptions TAKE = GetOptions.of(Mqi.MQGMO_SYNCPOINT | Mqi.MQGMO_MSG_UNDER_CURSOR);

    private final Conversation conversation;
    private final String action;
    private final String source;
    private final String target;
    private final Optional<MessageKey> key;
    private final int most;
    private Outcome refusal = Outcome.OK;
    private int done;
    private long bytes;

    private Transfer(Conversation conversation, Request request, String action) {
        this.conversation = conversation;
        this.action = action;
        this.source = request.required("queue");
        this.target = action.equals("move") ? request.required("target") : "";
        this.key = request.parameters("key").stream().findFirst().map(MessageKey::parse);
        this.most = key.isPresent() ? 1 : request.number("count", MOST_MESSAGES, 0);
        if (most == 0) throw Refusal.badRequest("give a message's key, or a count from 1 to " + MOST_MESSAGES);
    }

    /** Answers with how many were done. If a put was refused after some, it also gives the error. */
    static CompletableFuture<Response> run(Entrance entrance, Client client, Request request, String action) {
        Putting.checkRoom(entrance);
        return client.converse(conversation -> new Transfer(conversation, request, action).run());
    }

    private CompletableFuture<Response> run() {
        return conversation
                .open(source, Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_BROWSE, "")
                .thenCompose(handle -> Steps.repeat(() -> step(handle)))
                .thenCompose(ended -> conversation.commit())
                .thenApply(committed -> {
                    if (done == 0) Refusal.check(refusal);
                    return Response.json(Json.object(json -> {
                        json.writeNumberProperty("done", done);
                        if (refusal.failed()) json.writeStringProperty("error", refusal.toString());
                    }));
                });
    }

    private CompletableFuture<Boolean> step(int handle) {
        CompletableFuture<Optional<Delivery>> next = key.isPresent()
                ? key.get()
                        .find(conversation, handle, Mqi.MQGMO_LOCK, Integer.MAX_VALUE)
                        .thenApply(Optional::of)
                : conversation.get(handle, GetOptions.of(Mqi.MQGMO_BROWSE_NEXT | Mqi.MQGMO_LOCK));
        return next.thenCompose(found -> found.isEmpty()
                ? completedFuture(false)
                : forward(found.get()).thenCompose(outcome -> {
                    refusal = outcome;
                    return outcome.failed() ? completedFuture(false) : take(handle);
                }));
    }

    private CompletableFuture<Boolean> take(int handle) {
        return conversation.get(handle, TAKE).thenApply(taken -> {
            bytes += taken.orElseThrow(() -> new Refusal(Reason.NO_MSG_AVAILABLE.because("the message has expired")))
                    .dataLength();
            return ++done < most && bytes < MOST_BYTES;
        });
    }

    private CompletableFuture<Outcome> forward(Delivery delivery) {
        if (action.equals("discard")) return completedFuture(Outcome.OK);
        Message message = delivery.again().build();
        if (action.equals("move")) return put(target, message);
        DeadLetterHeader header = DeadLetterHeader.read(message);
        if (header == null)
            return completedFuture(Reason.UNKNOWN_OBJECT_NAME.because(
                    "a message has no MQDLH to say where it was going; move it instead"));
        return put(Names.at(header.destQName(), header.destQMgrName()), header.removeFrom(message));
    }

    private CompletableFuture<Outcome> put(String queue, Message message) {
        return queue.equals(source)
                ? completedFuture(Reason.OBJECT_IN_USE.because("the message is on " + source + " already"))
                : conversation.put1(queue, PUT, message);
    }
}
