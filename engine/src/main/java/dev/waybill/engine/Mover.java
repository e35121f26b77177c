package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;

/** Empties a queue as an ordinary client would, a batch to a unit of work, so that it can reach any queue and each move is atomic. */
public class Mover {
    static final int PUT = MQPMO_SYNCPOINT | MQPMO_SET_ALL_CONTEXT | Verbs.FORWARDED;

    private static final int HANDLE = 1;
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BATCH_MESSAGES = 100;

    final Agents agents;
    final OwnClient client;

    private final String destination;
    private Outcome outcome =
            Reason.CALL_INTERRUPTED.because("the move was cut short; each message is on one queue or the other");
    private int moved;
    private long movedBytes;

    public Mover(Agents agents, String source, String destination, Consumer<Outcome> finished) {
        this.agents = agents;
        this.destination = destination;
        this.client = new OwnClient(agents, Caller.system("mover"), () -> finished.accept(outcome));
        client.open(HANDLE, source, MQOO_INPUT_SHARED | (looksFirst() ? MQOO_BROWSE : 0));
    }

    public final void next() {
        if (moved >= Math.max(1, Math.min(BATCH_MESSAGES, agents.own.quota().maxUncommitted() / 2))
                || movedBytes >= BATCH_BYTES) {
            commit();
            return;
        }
        get(looksFirst() ? MQGMO_BROWSE_FIRST : MQGMO_SYNCPOINT, got -> {
            Delivery delivery = got.delivery();
            if (delivery != null) {
                moved++;
                movedBytes += delivery.message().length();
                deliver(delivery);
            } else if (moved > 0) commit();
            else end(got.outcome().reason() == Reason.NO_MSG_AVAILABLE ? Outcome.OK : got.outcome());
        });
    }

    void deliver(Delivery delivery) {
        put(
                destination,
                delivery.again().build(),
                () -> get(MQGMO_SYNCPOINT | MQGMO_MSG_UNDER_CURSOR, got -> {
                    if (got.delivery() == null) end(got.outcome());
                    else next();
                }),
                why -> client.call(Verbs::commit, result -> end(why)));
    }

    final void put(String queue, Message message, Consumer<Outcome> refused) {
        put(queue, message, this::next, refused);
    }

    private void put(String queue, Message message, Runnable then, Consumer<Outcome> refused) {
        client.call((verbs, call) -> verbs.put1(call, queue, PUT | Forwarding.optionsFor(message), message), result -> {
            if (result.outcome().failed()) refused.accept(result.outcome());
            else then.run();
        });
    }

    final void end(Outcome how) {
        outcome = how;
        client.end();
    }

    /** With one destination the put comes before the get, since a backout after a refusal would count towards BOTHRESH. */
    private boolean looksFirst() {
        return !destination.isEmpty();
    }

    private void get(int options, Consumer<OwnClient.Result> then) {
        client.call((verbs, call) -> verbs.get(call, HANDLE, GetOptions.of(options)), then);
    }

    private void commit() {
        moved = 0;
        movedBytes = 0;
        client.call(Verbs::commit, result -> {
            if (result.outcome().failed()) end(result.outcome());
            else next();
        });
    }
}
