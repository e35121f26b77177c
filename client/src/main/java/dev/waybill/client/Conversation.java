package dev.waybill.client;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.VerbWriter;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Pairs one conversation's calls with their answers. Everything here needs the channel's lock. */
final class Conversation implements Answers {
    /** A verb that was sent, and its answer when that has come. */
    static final class Call {
        final int number;

        @Nullable
        Outcome outcome;

        @Nullable
        Delivery delivery;

        @Nullable
        CommandResult result;

        boolean repeatable;

        private Call(int number) {
            this.number = number;
        }

        boolean isAnswered() {
            return outcome != null;
        }
    }

    final ClientChannel channel;
    final Verbs verbs;
    final Receipts receipts = new Receipts(this);
    final Map<Integer, Receiver> receivers = new HashMap<>();

    /** Set by {@link QueueManager#wakeUp}, and cleared by the receive that it ends. */
    boolean wokenUp;

    private final int number;
    private final Condition changed;
    private final List<Call> unanswered = new ArrayList<>();
    private @Nullable Outcome lateRefusal;
    private int lastNumber;
    private boolean ended;

    Conversation(ClientChannel channel, int number) {
        this.channel = channel;
        this.number = number;
        this.verbs = new VerbWriter(channel.outbox::encoder, number);
        this.changed = channel.lock.newCondition();
    }

    ChannelLock.Held hold() {
        return channel.lock.hold();
    }

    /** A number for a call or a handle. */
    int nextNumber() {
        if (++lastNumber == Verbs.NO_ANSWER) lastNumber++;
        return lastNumber;
    }

    Call newCall() {
        Call call = new Call(nextNumber());
        unanswered.add(call);
        return call;
    }

    /** Sends what is in the outbox, and waits for the answer. */
    Outcome finish(Call call) throws MqException {
        channel.send(Urgency.NOW);
        await(call::isAnswered, ClientChannel.FOREVER, false);
        return call.outcome == null ? Outcome.OK : call.outcome;
    }

    boolean await(BooleanSupplier done, long timeoutNanos, boolean interruptible) throws MqException {
        return channel.await(changed, done, timeoutNanos, interruptible);
    }

    void wake() {
        channel.wake(changed);
    }

    boolean isUsable() {
        return !ended && channel.isOpen();
    }

    /** Throws if the conversation is over, or an unanswered put was refused since the last call. */
    void check() throws MqException {
        checkUsable();
        throwLateRefusal();
    }

    void checkUsable() throws MqException {
        if (ended) throw new MqException(Reason.HCONN_ERROR.because("the conversation has ended"));
        channel.checkOpen();
    }

    void throwLateRefusal() throws MqException {
        Outcome refusal = lateRefusal;
        if (refusal == null) return;
        lateRefusal = null;
        throw new MqException(refusal.reason().because("an earlier put was refused: " + refusal.detail()));
    }

    /** Backs out what is neither committed nor acknowledged. Does nothing the second time. */
    void end() throws MqException {
        if (!isUsable()) return;
        stopReceivers();
        ended = true;
        wake();
        try {
            // The queue manager has not heard of a conversation that made no call.
            if (lastNumber == 0) return;
            Call call = newCall();
            verbs.end(call.number);
            MqException.check(finish(call));
            throwLateRefusal();
        } finally {
            channel.forget(number);
        }
    }

    /** Reports what was received, and gives back the rest. */
    void stopReceivers() {
        receipts.report(false);
        receivers.values().forEach(Receiver::giveBack);
    }

    @Override
    public void done(int call, Outcome outcome) {
        if (call == Verbs.NO_ANSWER) {
            if (lateRefusal == null) lateRefusal = outcome;
        } else if (answer(call, outcome) == null) {
            for (Receiver receiver : receivers.values()) receiver.refused(call, outcome);
        }
    }

    @Override
    public void opened(int number, boolean repeatable) {
        Call call = answer(number, Outcome.OK);
        if (call != null) call.repeatable = repeatable;
    }

    @Override
    public void delivered(int number, int handle, Delivery delivery) {
        Call call = answer(number, Outcome.OK);
        if (call != null) {
            call.delivery = delivery;
            return;
        }
        Receiver receiver = receivers.get(handle);
        if (receiver != null) receiver.lent(number, delivery);
    }

    @Override
    public void recalled(int call, int handle) {
        Receiver receiver = receivers.get(handle);
        if (receiver != null) receiver.recalled(call);
        changed.signalAll();
    }

    @Override
    public void commanded(int number, CommandResult result) {
        Call call = answer(number, Outcome.OK);
        if (call != null) call.result = result;
    }

    private @Nullable Call answer(int number, Outcome outcome) {
        changed.signalAll();
        for (int i = 0; i < unanswered.size(); i++) {
            if (unanswered.get(i).number != number) continue;
            Call call = unanswered.remove(i);
            call.outcome = outcome;
            return call;
        }
        return null;
    }
}
