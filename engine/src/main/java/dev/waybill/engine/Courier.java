package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the messages on a pending queue to their destinations, as an ordinary client would, so that it can reach any
 * queue and each move is atomic. What is refused is dead-lettered; if that fails too, it is tried again later.
 */
final class Courier implements Answers {
    private static final int HANDLE = 1;
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BATCH_MESSAGES = 100;
    private static final long RETRY_MILLIS = 10_000;
    private static final int PUT = MQPMO_SYNCPOINT | MQPMO_SET_ALL_CONTEXT | Verbs.FORWARDED;

    private final Agents agents;
    private final String queue;
    private final Runnable finished;
    private @Nullable Party party;
    private Consumer<Outcome> awaiting = outcome -> {};
    private int lastCall;
    private int moved;
    private long movedBytes;

    Courier(Agents agents, String queue, Runnable finished) {
        this.agents = agents;
        this.queue = queue;
        this.finished = finished;
    }

    void start() {
        Party begun = Objects.requireNonNull(agents.begin(agents.own.host.uniqueNumber(), 0, this));
        party = begun;
        begun.open(Verbs.NO_ANSWER, HANDLE, queue, MQOO_INPUT_SHARED, "");
        next();
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        later(() -> deliver(delivery));
    }

    @Override
    public void done(int call, Outcome outcome) {
        later(() -> awaiting.accept(outcome));
    }

    @Override
    public void interrupted() {
        if (party != null) finished.run();
        party = null;
    }

    // It makes no call that has any of these for an answer.
    @Override
    public void opened(int call, Opened opened) {}

    @Override
    public void inquired(int call, Map<String, String> values) {}

    @Override
    public void recalled(int call, int handle) {}

    @Override
    public void commanded(int call, CommandResult result) {}

    private void next() {
        if (moved >= Math.max(1, Math.min(BATCH_MESSAGES, agents.own.quota().maxUncommitted() / 2))
                || movedBytes >= BATCH_BYTES) {
            commit();
            return;
        }
        call((verbs, call) -> verbs.get(call, HANDLE, GetOptions.of(MQGMO_SYNCPOINT)), none -> {
            if (moved > 0) commit();
            else end();
        });
    }

    private void commit() {
        moved = 0;
        movedBytes = 0;
        call(Party::commit, outcome -> {
            if (outcome.failed()) end();
            else next();
        });
    }

    private void deliver(Delivery delivery) {
        Message pending = delivery.message();
        moved++;
        movedBytes += pending.length();
        Definition queueManager = agents.own.catalog.queueManager();
        String destination = pending.get(Field.PENDING_Q, "");
        String owner = pending.get(Field.PENDING_Q_MGR, "");
        Message message = again(pending, delivery)
                .without(Field.PENDING_Q)
                .without(Field.PENDING_Q_MGR)
                .build();
        Consumer<Message> bury = dead -> put(
                queueManager.get(Attribute.DEADQ),
                dead,
                why -> put(
                        queue,
                        again(pending, delivery).delayMillis(RETRY_MILLIS).build(),
                        hopeless -> end()));
        Consumer<Outcome> refused = why -> {
            if ((message.report() & MQRO_DISCARD_MSG) != 0) next();
            else
                bury.accept(DeadLetterHeader.of(
                                message,
                                why.reason(),
                                destination,
                                owner,
                                queueManager.name(),
                                agents.own.context.schedule().wallMillis())
                        .addTo(message));
        };
        if (destination.isEmpty()) bury.accept(message);
        else if (owner.isEmpty()
                || owner.equals(queueManager.name())
                || agents.objects.find(ObjectType.MEMBER, owner) != null) put(destination, message, refused);
        else refused.accept(Reason.UNKNOWN_REMOTE_Q_MGR.because(owner));
    }

    /** Its expiry goes on running, and it keeps its put time. */
    private static MessageBuilder again(Message message, Delivery delivery) {
        return message.toBuilder()
                .lifetimeMillis(delivery.remainingMillis())
                .delayMillis(0)
                .set(Field.PUT_TIME, message.get(Field.PUT_TIME, message.putTimeMillis()));
    }

    /** A refusal that says nothing of the destination ends this round, and the message stays pending. */
    private void put(String destination, Message message, Consumer<Outcome> refused) {
        call((verbs, call) -> verbs.put1(call, destination, PUT | Forwarding.optionsFor(message), message), outcome -> {
            switch (outcome.reason()) {
                case NONE, PRIORITY_EXCEEDS_MAXIMUM -> next();
                case CF_NOT_AVAILABLE,
                        Q_MGR_QUIESCING,
                        Q_SPACE_NOT_AVAILABLE,
                        STORAGE_NOT_AVAILABLE,
                        SYNCPOINT_LIMIT_REACHED,
                        OBJECT_IN_USE -> end();
                default -> refused.accept(outcome);
            }
        });
    }

    private void end() {
        Party ending = party;
        interrupted();
        if (ending != null) ending.end(++lastCall);
    }

    private void call(ObjIntConsumer<Party> verb, Consumer<Outcome> then) {
        awaiting = then;
        if (party != null) verb.accept(party, ++lastCall);
    }

    /** An answer can come in the middle of the engine's own work. */
    private void later(Runnable step) {
        agents.own.context.schedule().nextTurn(() -> {
            if (party != null) step.run();
        });
    }
}
