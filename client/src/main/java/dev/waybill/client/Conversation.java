package dev.waybill.client;

import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.VerbWriter;
import dev.waybill.protocol.Verbs;
import dev.waybill.protocol.Welcome;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Pairs one conversation's calls with their answers, from one socket to the next. All of it needs the channel's lock. */
final class Conversation implements Answers {
    final ClientChannel channel;
    final VerbWriter verbs;
    final Receipts receipts = new Receipts(this);
    final Doubts doubts = new Doubts(this);
    final Work work = new Work();
    final Habits receivesAtOnce = new Habits(50);
    final Habits receivesSoon = new Habits(1000);
    final ExpectedReply expectedReply = new ExpectedReply(this);
    final Set<QueueHandle> handles = new LinkedHashSet<>();
    final Map<Integer, Receiver> receivers = new HashMap<>();

    /** Set by {@link QueueManager#wakeUp}, and cleared by the receive that it ends. */
    boolean wokenUp;

    /** Set while the unit of work belongs to an XA branch. */
    boolean global;

    /** Whether a put that may be persistent has been sent unanswered, outside syncpoint, since the last commit. */
    boolean unconfirmedPuts;

    private final @Nullable Tracer tracer;
    private final int number;
    private final long id = Ids.uniqueNumber();
    private final Condition changed;
    private final ArrayDeque<Call> unanswered = new ArrayDeque<>(2);
    private @Nullable Outcome lateRefusal;
    private int lastNumber;
    private int epoch;
    private boolean begun;
    private boolean ended;

    /** The epoch in which the queue manager said that it is stopping. */
    private int quiescedEpoch = -1;

    Conversation(ClientChannel channel, int number) {
        this.channel = channel;
        this.number = number;
        this.tracer = channel.trace == null ? null : new Tracer(channel.trace);
        this.verbs = new VerbWriter(this::output, number);
        this.changed = channel.lock.newCondition();
    }

    ChannelLock.Held hold() {
        return channel.lock.hold();
    }

    /** Holds the lock for one of the application's calls, which is then a line of any trace. */
    ChannelLock.Held hold(Verb verb, String object) {
        return tracer == null ? hold() : tracer.hold(channel.lock, verb, object);
    }

    void putting(Message message) {
        if (tracer != null) tracer.stopwatch().put(message);
    }

    void got(String queue) {
        if (tracer != null) tracer.stopwatch().got(queue);
    }

    Link link() {
        return channel.link();
    }

    /** A number for a call or a handle. */
    int nextNumber() {
        if (++lastNumber == Verbs.NO_ANSWER) lastNumber++;
        return lastNumber;
    }

    Call newCall() {
        Call call = new Call(nextNumber(), epoch);
        if (link().isOpen()) unanswered.add(call);
        else call.state = Call.State.CUT_OFF;
        return call;
    }

    /** Sends what is in the outbox, and waits until the call is answered or cut off. */
    Call finish(Call call) {
        if (!call.isOver()) link().send(Urgency.NOW);
        while (!call.isOver()) await(call, false);
        return call;
    }

    /** Makes a call that a lost connection would complete anyway. */
    void tell(IntConsumer verb) throws MqException {
        Call call = newCall();
        verb.accept(call.number);
        MqException.check(finish(call).outcome);
    }

    /** Makes a call that is safe to repeat, until it is answered. */
    Call repeat(IntConsumer verb) throws MqException {
        while (true) {
            awaitService();
            Call call = newCall();
            verb.accept(call.number);
            if (!finish(call).wasCutOff() && !channel.ridesOut(call.outcome)) return call;
        }
    }

    /** Makes an operation that is safe to repeat, and throws its failure. */
    Call operate(int handle, Operation operation) throws MqException {
        Call call = repeat(number -> verbs.operate(number, handle, operation));
        MqException.check(call.outcome);
        return call;
    }

    boolean isInGroup() {
        return link().welcome().group() != Welcome.NO_GROUP;
    }

    boolean await(Call call, boolean interruptible) {
        long since = tracer == null ? 0 : tracer.waiting();
        boolean over = link().await(changed, call::isOver, Link.FOREVER, interruptible);
        if (tracer != null) tracer.waitedFor(call, since);
        return over;
    }

    /** An interrupt ends this wait too. */
    void awaitMessage(BooleanSupplier done, long timeoutNanos) {
        long since = tracer == null ? 0 : tracer.waiting();
        link().await(changed, done, timeoutNanos, true);
        if (tracer != null) tracer.waitedForMessage(since);
    }

    void awaitService() throws MqException {
        if (!awaitService(() -> false)) {
            throw new MqException(Reason.CONNECTION_BROKEN.because("the thread was interrupted while reconnecting"));
        }
        checkUsable();
    }

    /** Waits out a reconnection. Returns false at an interrupt, or once {@code cancelled}. */
    boolean awaitService(BooleanSupplier cancelled) {
        while (isUsable() && !isServed()) {
            if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) return false;
            long since = System.nanoTime();
            try {
                if (link().isOpen())
                    link().await(changed, () -> isServed() || ended || cancelled.getAsBoolean(), Link.FOREVER, true);
                else changed.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            if (tracer != null) tracer.stopwatch().waited(since, Part.NETWORK);
        }
        return true;
    }

    void wake() {
        link().wake(changed);
    }

    boolean isUsable() {
        return !ended && channel.isOpen();
    }

    /** Waits out a reconnection. Throws if the conversation is over, or an unanswered put has been refused. */
    void check() throws MqException {
        awaitService();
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
        throw new MqException(refusal);
    }

    /** Backs out what is neither committed nor acknowledged. Does nothing the second time. */
    void end() throws MqException {
        if (!isUsable()) return;
        stopReceivers();
        ended = true;
        handles.clear();
        wake();
        try {
            if (begun) tell(verbs::end);
            throwLateRefusal();
        } finally {
            channel.forget(number);
        }
    }

    /** Whether the queue manager may send it a message at any moment, and it has none in hand. */
    boolean isAwaitingReadAhead() {
        return expectedReply.isAwaited()
                || (receivers.size() == 1
                        && receivers.values().iterator().next().hasRunDry());
    }

    /** Lets a commit carry the next get of an application that is too slow to read ahead. */
    void askForNext() {
        if (canAskForNext()) receivers.values().iterator().next().askEarly();
    }

    boolean canAskForNext() {
        return receivers.size() == 1 && !receivers.values().iterator().next().mayHoldLoans();
    }

    void markUnhurried(Call call) {
        link().writer.unhurried(number, call.number);
    }

    /** Reports what was received, and gives back the rest. */
    void stopReceivers() {
        expectedReply.abandon();
        receipts.report(false);
        receivers.values().forEach(Receiver::giveBack);
    }

    /** The queue manager no longer has this conversation: its unit of work is backed out, and no answer will come. */
    void cutOff() {
        for (Call call : unanswered) call.state = Call.State.CUT_OFF;
        unanswered.clear();
        work.cutOff();
        receipts.cutOff();
        expectedReply.cutOff();
        receivers.values().forEach(Receiver::cutOff);
        handles.forEach(QueueHandle::cutOff);
        if (unconfirmedPuts && lateRefusal == null) {
            lateRefusal =
                    Reason.CALL_INTERRUPTED.because("earlier unanswered puts may have been lost with the connection");
        }
        unconfirmedPuts = false;
        changed.signalAll();
    }

    /** Starts a new epoch, with the same handles. */
    void beginAgain() {
        cutOff();
        epoch++;
        boolean wasBegun = begun;
        begun = false;
        if (!wasBegun || ended) return;
        output();
        link().rouse();
    }

    @Override
    public void interrupted() {
        beginAgain();
    }

    @Override
    public void done(int number, Outcome outcome) {
        boolean riddenOut = channel.ridesOut(outcome);
        if (riddenOut) quiescedEpoch = epoch;
        if (number == Verbs.NO_ANSWER) {
            // A non-persistent message would not have outlasted the stop anyway.
            if (lateRefusal != null || (riddenOut && !unconfirmedPuts)) return;
            lateRefusal = outcome.reason().because("an earlier put was refused: " + outcome.detail());
        } else if (answer(number, outcome) == null) {
            for (Receiver receiver : receivers.values()) receiver.refused(number, riddenOut ? null : outcome);
        }
    }

    @Override
    public void opened(int number, Opened opened) {
        Call call = answer(number, Outcome.OK);
        if (call != null) call.opened = opened;
    }

    @Override
    public void inquired(int number, Map<String, String> values) {
        Call call = answer(number, Outcome.OK);
        if (call != null) call.values = values;
    }

    @Override
    public void delivered(int number, int handle, Delivery delivery) {
        if (!unanswered.isEmpty() && addToPage(number, delivery)) return;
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

    @Override
    public void timed(int number, long engine, long log, long group, long awaitingMessage) {
        if (tracer == null) return;
        Timing timing = new Timing(engine, log, group, awaitingMessage);
        if (number == Verbs.NO_ANSWER) {
            tracer.layUnsent(timing);
            return;
        }
        for (Call call : unanswered) {
            if (call.number != number) continue;
            if (call.timing == null) call.timing = timing;
            return;
        }
        if (receivers.values().stream().anyMatch(receiver -> receiver.borrowsWith(number))) tracer.lent(timing);
    }

    /** Whether the conversation was cut off after this call was made, even if its answer came first. */
    boolean isStale(Call call) {
        return call.epoch != epoch || !link().isOpen();
    }

    private boolean isServed() {
        return link().isOpen() && quiescedEpoch != epoch;
    }

    /** The queue manager first hears of a conversation with its first verb. */
    private Encoder output() {
        if (!begun) {
            begun = true;
            link().writer.begin(number, id, epoch);
            handles.forEach(QueueHandle::openAgain);
        }
        return link().outbox.encoder();
    }

    private boolean addToPage(int number, Delivery delivery) {
        for (Call call : unanswered) {
            if (call.number == number && call.page != null) return call.page.add(delivery);
        }
        return false;
    }

    private @Nullable Call answer(int number, Outcome outcome) {
        changed.signalAll();
        for (Iterator<Call> calls = unanswered.iterator(); calls.hasNext(); ) {
            Call call = calls.next();
            if (call.number != number) continue;
            calls.remove();
            call.state = Call.State.ANSWERED;
            call.outcome = outcome;
            return call;
        }
        return null;
    }
}
