package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Passes answers on to a client, and lets its {@link Agent} amend those to some calls. */
final class Replies implements Answers {
    private record Amendment(UnaryOperator<Outcome> outcome, UnaryOperator<Opened> opened) {}

    private final Answers client;
    private final Guard guard;
    private int lastOwnCall;
    private final Runnable whenInterrupted;
    private final Int2ObjectOpenHashMap<Amendment> amendments = new Int2ObjectOpenHashMap<>(0);

    Replies(Answers client, Guard guard, Runnable whenInterrupted) {
        this.guard = guard;
        this.client = client;
        this.whenInterrupted = whenInterrupted;
    }

    /** A number for a call that the client did not make, and whose answer it will therefore ignore. */
    int ownCall() {
        lastOwnCall = lastOwnCall == Integer.MIN_VALUE ? -1 : lastOwnCall - 1;
        return lastOwnCall;
    }

    void amend(int call, UnaryOperator<Outcome> outcome) {
        amend(call, outcome, UnaryOperator.identity());
    }

    void amend(int call, UnaryOperator<Outcome> outcome, UnaryOperator<Opened> opened) {
        if (call != Verbs.NO_ANSWER) amendments.put(call, new Amendment(outcome, opened));
    }

    @Override
    public void done(int call, Outcome outcome) {
        Amendment amendment = take(call);
        guard.answered(call, outcome);
        Outcome amended = amendment == null ? outcome : amendment.outcome.apply(outcome);
        if (call >= 0) client.done(call, amended);
    }

    @Override
    public void opened(int call, Opened opened) {
        Amendment amendment = take(call);
        client.opened(call, amendment == null ? guard.opened(opened) : amendment.opened.apply(opened));
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        take(call);
        guard.delivered(handle, delivery.message());
        client.delivered(call, handle, delivery);
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        client.inquired(call, values);
    }

    @Override
    public void found(int call) {
        client.found(call);
    }

    @Override
    public void recalled(int call, int handle) {
        client.recalled(call, handle);
    }

    @Override
    public void commanded(int call, CommandResult result) {
        client.commanded(call, result);
    }

    @Override
    public boolean hasRoom(int messageBytes) {
        return client.hasRoom(messageBytes);
    }

    @Override
    public void emptied() {
        client.emptied();
    }

    @Override
    public void interrupted() {
        whenInterrupted.run();
        client.interrupted();
    }

    private @Nullable Amendment take(int call) {
        return amendments.isEmpty() ? null : amendments.remove(call);
    }
}
