package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Quota;
import dev.waybill.protocol.Reason;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One application's handles and unit of work. It carries out the verbs, on the engine's thread. */
public final class Conversation implements Part {
    private static final Outcome NO_HANDLE = Reason.HOBJ_ERROR.because("the queue is not open; open it first");

    final Engine engine;
    final Answers answers;

    final Int2ObjectOpenHashMap<Handle> handles = new Int2ObjectOpenHashMap<>(4);
    private final Int2ObjectOpenHashMap<Outcome> failedOpens = new Int2ObjectOpenHashMap<>(0);
    private final Outcomes.Entry standing;
    private final int epoch;
    private UnitOfWork work = new UnitOfWork();
    private @Nullable Standing prepared;
    private @Nullable Quota membersQuota;
    private int unitsInFlight;
    private boolean over;

    Conversation(Engine engine, Outcomes.Entry standing, int epoch, Answers answers) {
        this.standing = standing;
        this.epoch = epoch;
        this.engine = engine;
        this.answers = answers;
    }

    @Override
    public void open(int call, int number, String name, int options, String selector) {
        if (handles.containsKey(number)) throw new MalformedException("handle " + number + " is open already");
        Outcome outcome = tryOpen(number, name, options, selector);
        if (call == NO_ANSWER) {
            if (outcome.failed() && failedOpens.size() < quota().maxHandles()) failedOpens.put(number, outcome);
        } else if (outcome.failed()) {
            answers.done(call, outcome);
        } else {
            answers.opened(call, handles.get(number).queue.openers.promise(), false);
        }
    }

    @Override
    public void close(int call, int number) {
        Handle handle = handles.remove(number);
        if (handle != null) handle.close();
        else failedOpens.remove(number);
        answer(call, Outcome.OK);
    }

    @Override
    public void put(int call, int number, int options, Message message) {
        Handle handle = handles.get(number);
        if (handle == null) {
            refusePut(call, options, whyNotOpen(number));
        } else if ((handle.options & Mqi.MQOO_OUTPUT) == 0) {
            refusePut(
                    call,
                    options,
                    Reason.NOT_OPEN_FOR_OUTPUT.because("open " + handle.queue.name() + " with MQOO_OUTPUT"));
        } else {
            put(call, handle.queue, options, message);
        }
    }

    @Override
    public void put1(int call, String name, int options, Message message) {
        LocalQueue queue = engine.catalog.queue(name);
        Outcome opened = queue == null ? engine.catalog.unknown(name) : queue.openers.open(Mqi.MQOO_OUTPUT);
        if (queue == null || opened.failed()) {
            refusePut(call, options, opened);
            return;
        }
        put(call, queue, options, message);
        queue.openers.close(Mqi.MQOO_OUTPUT);
    }

    @Override
    public void get(int call, int number, GetOptions options) {
        Handle handle = handles.get(number);
        Outcome started = handle == null ? whyNotOpen(number) : handle.get(call, options);
        if (started.failed()) answers.done(call, started);
    }

    @Override
    public void borrow(int call, int number, long waitMillis, int window) {
        Handle handle = handles.get(number);
        Outcome started = handle == null ? whyNotOpen(number) : handle.borrow(call, waitMillis, window);
        if (started.failed()) answers.done(call, started);
    }

    @Override
    public void take(int number, int count, int window, boolean idle) {
        Handle handle = handles.get(number);
        if (handle != null) handle.take(count, window, idle);
    }

    @Override
    public void giveBack(int number) {
        Handle handle = handles.get(number);
        if (handle != null) handle.giveBack();
    }

    @Override
    public void commit(int call) {
        UnitOfWork ending = takeWorkUnlessRefused(call);
        if (ending != null) commit(ending, call, whenDurable(call));
    }

    @Override
    public void prepare(int call, String decider) {
        UnitOfWork ending = takeWorkUnlessRefused(call);
        if (ending == null) return;
        prepared = standingAt(call);
        engine.branches.prepare(prepared, decider, ending, whenDurable(call));
    }

    @Override
    public void decide(int call) {
        UnitOfWork ending = takeWorkUnlessRefused(call);
        if (ending != null)
            engine.syncpoint.commit(ending, standingAt(call), Commit.Role.DECIDES, counted(whenDurable(call)));
    }

    @Override
    public void settle(int call, boolean commit) {
        engine.branches.settle(standingAt(call), commit, counted(whenDurable(call)));
    }

    @Override
    public void forgetDecision(int call) {
        engine.branches.forgetDecision(standingAt(call));
    }

    @Override
    public void backout(int call) {
        backout(takeWork(), whenDurable(call));
    }

    @Override
    public void end(int call) {
        over = true;
        stopWaiting();
        closeHandles();
        backout(takeWork(), whenDurable(() -> {
            engine.outcomes.ended(standing, this);
            answer(call, Outcome.OK);
        }));
    }

    @Override
    public void stopWaiting() {
        handles.values().forEach(Handle::stopWaiting);
    }

    @Override
    public void lost() {
        if (over) return;
        over = true;
        for (Handle handle : handles.values()) handle.surrenderTo(work);
        backout(takeWork(), () -> {});
        closeHandles();
        engine.outcomes.lost(standing, this);
        if (prepared != null) engine.branches.orphan(prepared);
    }

    @Override
    public void limit(Quota quota) {
        membersQuota = quota;
    }

    /** Ends it as if its connection were lost, and says so. */
    public void supersede() {
        stopWaiting();
        lost();
        answers.interrupted();
    }

    @Override
    public void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        engine.branches.afterSettling(
                standing.id,
                () -> engine.outcomes.resolve(standing, doubtfulEpoch, doubtfulCall, fate -> answers.done(call, fate)));
    }

    @Override
    public boolean isInUnitOfWork() {
        return work.size() > 0
                || unitsInFlight > 0
                || handles.values().stream().anyMatch(handle -> !handle.loans.isEmpty());
    }

    @Override
    public void command(int call, String mqsc) {
        engine.host.command(mqsc, result -> answers.commanded(call, result));
    }

    /** A stopping queue manager serves only units of work that have begun. */
    boolean mustStop() {
        return engine.isQuiescing() && work.size() == 0;
    }

    @Override
    public void roomAgain() {
        List.copyOf(handles.values()).forEach(Handle::roomAgain);
    }

    UnitOfWork work() {
        return work;
    }

    /** Whether the unit of work can grow by one, beyond some messages that are about to join it. */
    Outcome roomFor(int coming) {
        int limit = quota().maxUncommitted();
        return work.size() + coming < limit
                ? Outcome.OK
                : Reason.SYNCPOINT_LIMIT_REACHED.because("the unit of work has reached MAXUMSGS, " + limit
                        + " messages; commit or acknowledge more often");
    }

    void commit(UnitOfWork ending, int call, Runnable then) {
        if (call != NO_ANSWER && ending.size() > 0) standing.committedCall = call;
        engine.syncpoint.commit(ending, call == NO_ANSWER ? null : standingAt(call), Commit.Role.WHOLE, counted(then));
    }

    /** Returns true, and runs the task later, if messages that it had got are still on their way back. */
    boolean deferPastBackouts(Runnable task) {
        return standing.backouts > 0 && standing.afterBackouts.add(task);
    }

    private void backout(UnitOfWork ending, Runnable then) {
        standing.backouts++;
        engine.syncpoint.backout(ending, counted(() -> {
            standing.backouts--;
            List<Runnable> deferred = List.copyOf(standing.afterBackouts);
            standing.afterBackouts.clear();
            deferred.forEach(Runnable::run);
            then.run();
        }));
    }

    private Runnable counted(Runnable then) {
        unitsInFlight++;
        return () -> {
            unitsInFlight--;
            then.run();
        };
    }

    private Runnable whenDurable(int call) {
        return call == NO_ANSWER ? () -> {} : whenDurable(() -> answers.done(call, Outcome.OK));
    }

    /** Holds a task back until the conversation's earlier, unanswered work has been applied too. */
    private Runnable whenDurable(Runnable task) {
        return () -> {
            if (unitsInFlight == 0) task.run();
            else engine.context.pipeline().afterAll(task);
        };
    }

    private Quota quota() {
        return membersQuota == null ? engine.catalog.quota : membersQuota;
    }

    private Standing standingAt(int call) {
        return new Standing(standing.id, epoch, call);
    }

    /** Backs the work out, and says so, if one of its puts was refused. */
    private @Nullable UnitOfWork takeWorkUnlessRefused(int call) {
        UnitOfWork ending = takeWork();
        if (!ending.refusal.failed()) return ending;
        backout(ending, () -> answers.done(call, ending.refusal.backedOut()));
        return null;
    }

    private UnitOfWork takeWork() {
        UnitOfWork ending = work;
        work = new UnitOfWork();
        return ending;
    }

    private Outcome tryOpen(int number, String name, int options, String text) {
        if (mustStop()) return Engine.QUIESCING;
        if (handles.size() >= quota().maxHandles()) {
            return Reason.HANDLE_NOT_AVAILABLE.because(
                    "the conversation has reached MAXHANDS, " + quota().maxHandles() + " open queues; close some");
        }
        LocalQueue queue = engine.catalog.queue(name);
        if (queue == null) return engine.catalog.unknown(name);
        @Nullable Selector selector;
        try {
            selector = Selector.parseOrNull(text);
        } catch (InvalidSelector e) {
            return Reason.SELECTOR_SYNTAX_ERROR.because(String.valueOf(e.getMessage()));
        }
        Outcome outcome = queue.openers.open(options);
        if (outcome.failed()) return outcome;
        if (queue.openers.isExclusive()) engine.catalog.withdrawPromise(queue);
        handles.put(number, new Handle(this, number, queue, options, selector));
        return outcome;
    }

    private void put(int call, LocalQueue queue, int options, Message message) {
        boolean syncpoint = (options & Mqi.MQPMO_SYNCPOINT) != 0;
        Outcome checked = PutRules.check(queue, options, message, quota().maxLength());
        Outcome refusal = checked.failed() ? checked : roomFor(message, syncpoint);
        if (refusal.failed()) {
            refusePut(call, options, refusal);
        } else if (syncpoint) {
            work.add(PutRules.stage(queue, message));
            engine.syncpoint.hold(work, message.length());
            answer(call, checked);
        } else {
            UnitOfWork own = new UnitOfWork();
            own.add(PutRules.stage(queue, message));
            commit(own, call, () -> answer(call, checked));
        }
    }

    private Outcome roomFor(Message message, boolean syncpoint) {
        if (mustStop()) return Engine.QUIESCING;
        if (!engine.log.hasRoom()) {
            return Reason.Q_SPACE_NOT_AVAILABLE.because(
                    "the queue manager's disk is full; get messages, or free space");
        }
        if (!engine.context.memory().hasRoomForDepth()) {
            return Reason.STORAGE_NOT_AVAILABLE.because(
                    "the queues hold as many messages as the queue manager's heap can keep track of; get some, or give it a larger heap");
        }
        if (!syncpoint) return Outcome.OK;
        long held = engine.syncpoint.heldBytes();
        long limit = engine.capacity.uncommittedBytes();
        if (held == 0 || held + message.length() <= limit) return roomFor(0);
        return Reason.SYNCPOINT_LIMIT_REACHED.because("uncommitted puts have reached " + limit
                + " bytes; commit more often, or give the queue manager a larger heap");
    }

    private void refusePut(int call, int options, Outcome why) {
        if (call != NO_ANSWER || (options & Mqi.MQPMO_SYNCPOINT) == 0) answers.done(call, why);
        else if (!work.refusal.failed()) work.refusal = why;
    }

    private Outcome whyNotOpen(int number) {
        return failedOpens.getOrDefault(number, NO_HANDLE);
    }

    private void closeHandles() {
        handles.values().forEach(Handle::close);
        handles.clear();
    }

    private void answer(int call, Outcome outcome) {
        if (call != NO_ANSWER) answers.done(call, outcome);
    }
}
