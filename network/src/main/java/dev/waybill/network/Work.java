package dev.waybill.network;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Party;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A channel's conversation with its own queue manager, accounted under the channel's name. Answers come as its session's events. */
final class Work implements Answers {
    record Result(Outcome outcome, @Nullable Delivery delivery) {}

    final Party verbs;

    private final Session session;
    private final Accounting.Account account;
    private final Map<Integer, Consumer<Result>> awaited = new HashMap<>();
    private Consumer<Delivery> borrower = delivery -> {};
    private @Nullable Runnable whenEnded;
    private int borrow = Verbs.NO_ANSWER;
    private int lastCall;
    private int endCall = Verbs.NO_ANSWER;
    private boolean interrupted;

    Work(Session session) {
        this.session = session;
        this.account = session.node.accounting().connect(session.caller);
        this.verbs = Objects.requireNonNull(account.begin(session.node.agents().uniqueNumber(), 0, this));
    }

    /** With the channel's authority. */
    void call(ObjIntConsumer<Verbs> verb, Consumer<Result> then) {
        if (!interrupted) verb.accept(verbs, expect(then));
    }

    /** With the queue manager's, for the channel's own records and for dead letters. */
    void callAsQueueManager(ObjIntConsumer<Verbs> verb, Consumer<Result> then) {
        int call = expect(then);
        tell(trusted -> verb.accept(trusted, call));
    }

    void tell(Consumer<Verbs> unanswered) {
        if (!interrupted) verbs.asQueueManager(unanswered);
    }

    boolean isInterrupted() {
        return interrupted;
    }

    /** A failure ends the session. */
    Consumer<Result> orEnd(Runnable then) {
        return result -> {
            if (result.outcome.failed()) session.end(result.outcome);
            else then.run();
        };
    }

    /** {@code each} is called from within the engine, so it may only note the message. */
    void borrow(int handle, int window, Consumer<Delivery> each) {
        borrower = each;
        call(
                (own, call) -> {
                    borrow = call;
                    own.borrow(call, handle, Mqi.MQWI_UNLIMITED, window);
                },
                result -> session.end(result.outcome));
    }

    void take(int handle, int count, int window) {
        if (!interrupted) verbs.take(handle, count, window, true);
    }

    /** Backs out what is uncommitted, and runs the task once that and every earlier commit have been applied. */
    void end(Runnable then) {
        whenEnded = then;
        if (interrupted) ended();
        else {
            endCall = ++lastCall;
            verbs.end(endCall);
        }
    }

    @Override
    public void done(int call, Outcome outcome) {
        if (call == endCall && call != Verbs.NO_ANSWER) session.always(this::ended);
        else answer(call, new Result(outcome, null));
    }

    @Override
    public void opened(int call, Opened opened) {
        done(call, Outcome.OK);
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        if (call == borrow) borrower.accept(delivery);
        else answer(call, new Result(Outcome.OK, delivery));
    }

    @Override
    public void recalled(int call, int handle) {
        session.post(
                () -> session.end(Reason.GET_INHIBITED.because("the transmission queue can no longer be got from")));
    }

    @Override
    public void interrupted() {
        interrupted = true;
        session.always(this::ended);
        session.post(() -> session.end(Reason.CALL_INTERRUPTED.because(
                "the channel's conversation with " + session.node.name() + " was interrupted")));
    }

    // It neither inquires nor sends commands.
    @Override
    public void inquired(int call, Map<String, String> values) {}

    @Override
    public void commanded(int call, CommandResult result) {}

    private int expect(Consumer<Result> then) {
        lastCall = lastCall == Integer.MAX_VALUE - 1 ? borrow + 1 : lastCall + 1;
        awaited.put(lastCall, then);
        return lastCall;
    }

    private void answer(int call, Result result) {
        Consumer<Result> then = awaited.remove(call);
        if (then != null) session.post(() -> then.accept(result));
    }

    private void ended() {
        Runnable then = whenEnded;
        whenEnded = null;
        if (then == null) return;
        account.end();
        then.run();
    }
}
