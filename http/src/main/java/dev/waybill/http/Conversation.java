package dev.waybill.http;

import dev.waybill.engine.Party;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A conversation whose verbs are futures, which fail with a {@link Refusal}. Each takes a turn of the engine's. */
public final class Conversation {
    private static final Outcome INTERRUPTED = Reason.CALL_INTERRUPTED.because(
            "the connection was stopped, or the group changed its leader; look at the queue before you try again");

    private final Client client;
    private final Map<Integer, CompletableFuture<Object>> calls = new HashMap<>();
    private @Nullable Party party;
    private Outcome ending = Outcome.OK;
    private CompletableFuture<?> settled = CompletableFuture.completedFuture(Outcome.OK);
    private int lastCall;
    private int lastHandle;

    Conversation(Client client) {
        this.client = client;
    }

    /** Gives the handle. */
    public CompletableFuture<Integer> open(String queue, int options, String selector) {
        int handle = ++lastHandle;
        return call((verbs, call) -> verbs.open(call, handle, queue, options | Verbs.NOT_A_MODEL, selector))
                .thenApply(answer -> succeeded(answer, handle));
    }

    /** Empty if there is no such message. */
    public CompletableFuture<Optional<Delivery>> get(int handle, GetOptions options) {
        return call((verbs, call) -> verbs.get(call, handle, options)).thenApply(Conversation::found);
    }

    /** Like {@link #get}, but the message is only lent, until {@link #consume} or {@link #close}. */
    public CompletableFuture<Optional<Delivery>> borrow(int handle, long waitMillis) {
        return call((verbs, call) -> verbs.borrow(call, handle, waitMillis, 0)).thenApply(Conversation::found);
    }

    /** Removes the message that is on loan, for good. */
    public void consume(int handle) {
        tell(verbs -> verbs.take(handle, 1, 0, false));
        settled = commit();
    }

    /** A message that is on loan returns to its place, with its backout count as it was. */
    public void close(int handle) {
        tell(verbs -> verbs.close(Verbs.NO_ANSWER, handle));
    }

    public CompletableFuture<Outcome> publish(Topic topic, int options, Message message) {
        Message stamped = client.connection().context().stamp(message, options);
        return call((verbs, call) -> verbs.publish(call, topic, "", options, stamped))
                .thenApply(Outcome.class::cast);
    }

    /** Gives the outcome, since a refused put leaves the unit of work as it was. */
    public CompletableFuture<Outcome> put1(String queue, int options, Message message) {
        Message stamped = client.connection().context().stamp(message, options);
        return call((verbs, call) -> verbs.put1(call, queue, options, stamped)).thenApply(Outcome.class::cast);
    }

    public CompletableFuture<Outcome> commit() {
        return call(Verbs::commit).thenApply(answer -> succeeded(answer, Outcome.OK));
    }

    CompletableFuture<CommandResult> command(String mqsc) {
        return call((verbs, call) -> verbs.command(call, mqsc)).thenApply(CommandResult.class::cast);
    }

    /** The last {@link #consume}. */
    CompletableFuture<?> settled() {
        return settled;
    }

    boolean isOver() {
        return ending.failed();
    }

    void end() {
        Party open = party;
        abandon(INTERRUPTED);
        if (open == null) return;
        open.end(++lastCall);
        client.connection().ended(open);
    }

    /** Fails its calls, and gives the engine no more. */
    void abandon(Outcome why) {
        if (isOver()) return;
        ending = why;
        party = null;
        List.copyOf(calls.keySet()).forEach(call -> answered(call, new Refusal(why)));
    }

    private CompletableFuture<Object> call(ObjIntConsumer<Verbs> verb) {
        if (isOver()) return CompletableFuture.failedFuture(new Refusal(ending));
        int call = ++lastCall;
        CompletableFuture<Object> answer = new CompletableFuture<>();
        calls.put(call, answer);
        tell(verbs -> verb.accept(verbs, call));
        return answer;
    }

    private void tell(Consumer<Verbs> verb) {
        client.entrance.execute(() -> {
            if (isOver()) return;
            if (party == null) party = client.connection().begin(Ids.uniqueNumber(), 0, new Listener());
            try {
                verb.accept(Objects.requireNonNull(party));
            } catch (MalformedException e) {
                // As on the native port, this ends one client and not the queue manager.
                client.dismiss(Reason.UNEXPECTED_ERROR.because(String.valueOf(e.getMessage())));
            }
        });
    }

    private static Optional<Delivery> found(Object answer) {
        if (answer instanceof Delivery delivery) return Optional.of(delivery);
        if (((Outcome) answer).reason() == Reason.NO_MSG_AVAILABLE) return Optional.empty();
        throw new Refusal((Outcome) answer);
    }

    private void answered(int call, Object answer) {
        CompletableFuture<Object> waiting = calls.remove(call);
        if (waiting == null) return;
        client.handlers.execute(() -> {
            if (answer instanceof Refusal refusal) waiting.completeExceptionally(refusal);
            else waiting.complete(answer);
        });
    }

    private static <T> T succeeded(Object answer, T result) {
        if (answer instanceof Outcome outcome) Refusal.check(outcome);
        return result;
    }

    private final class Listener implements Answers {
        @Override
        public void done(int call, Outcome outcome) {
            answered(call, outcome);
        }

        @Override
        public void opened(int call, Opened opened) {
            answered(call, opened);
        }

        @Override
        public void inquired(int call, Map<String, String> values) {
            answered(call, values);
        }

        @Override
        public void delivered(int call, int handle, Delivery delivery) {
            answered(call, delivery);
        }

        @Override
        public void commanded(int call, CommandResult result) {
            answered(call, result);
        }

        /** It never reads ahead. */
        @Override
        public void recalled(int call, int handle) {}

        @Override
        public void interrupted() {
            client.connection().ended(party);
            abandon(INTERRUPTED);
        }
    }
}
