package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Quota;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One application's handles and unit of work. It carries out the verbs, on the engine's thread. */
public final class Conversation implements Part {
    final Engine engine;
    final Answers answers;
    final Handles handles;

    private final Outcomes.Entry standing;
    private final int epoch;
    private UnitOfWork work = new UnitOfWork();

    /** The keys of the units of work that it has set aside. They are backed out with it. */
    private final Set<Long> shelved = new LinkedHashSet<>(0);

    private @Nullable Standing prepared;
    private @Nullable Quota membersQuota;
    private int unitsInFlight;
    private boolean over;
    private Runnable whenOver = () -> {};

    Conversation(Engine engine, Outcomes.Entry standing, int epoch, Answers answers) {
        this.standing = standing;
        this.epoch = epoch;
        this.engine = engine;
        this.answers = answers;
        this.handles = new Handles(this, engine.catalog);
    }

    @Override
    public void open(int call, int number, String name, int options, String selector) {
        handles.open(call, number, name, options, selector);
    }

    @Override
    public void close(int call, int number) {
        handles.close(number);
        answer(call, Outcome.OK);
    }

    @Override
    public void put(int call, int number, int options, Message message) {
        Handle handle = handles.usable(number);
        Outcome refusal =
                handle == null ? handles.whyNot() : PutRules.checkHandle(handle.options, options, handle.queue.name());
        if (handle == null || refusal.failed()) refusePut(call, options, refusal);
        else put(call, handle.queue, options, message);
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
    public void publish(int call, Topic topic, String publisher, int options, Message message) {
        Outcome checked = checkPut(options & ~Mqi.MQPMO_RETAIN, message);
        UnitOfWork target = workFor(options);
        Outcome staged = checked.failed()
                ? checked
                : Publisher.stage(
                        engine, target, topic.string(), publisher, (options & Mqi.MQPMO_RETAIN) != 0, message);
        if (staged.failed()) refusePut(call, options, staged);
        else finishPut(call, target, message, checked);
    }

    @Override
    public void operate(int call, int handle, Operation operation) {
        new Operations(this, call, handle).run(operation);
    }

    @Override
    public void get(int call, int number, GetOptions options) {
        Handle handle = handles.usable(number);
        Outcome started = handle == null ? handles.whyNot() : handle.get(call, options);
        if (started.failed()) answers.done(call, started);
    }

    @Override
    public void borrow(int call, int number, long waitMillis, int window) {
        Handle handle = handles.usable(number);
        Outcome started = handle == null ? handles.whyNot() : handle.borrow(call, waitMillis, window);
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
        if (ending == null) return;
        engine.forwarding.confirmDeliveries(ending);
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
        whenOver.run();
        stopWaiting();
        handles.closeAll();
        backout(takeAllWork(), whenDurable(() -> {
            engine.outcomes.ended(standing, this);
            answer(call, Outcome.OK);
        }));
    }

    @Override
    public void stopWaiting() {
        handles.all().forEach(Handle::stopWaiting);
    }

    @Override
    public void lost() {
        if (over) return;
        over = true;
        whenOver.run();
        for (Handle handle : handles.all()) handle.surrenderTo(work);
        backout(takeAllWork(), () -> {});
        handles.closeAll();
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
                doubtfulCall,
                () -> engine.outcomes.resolve(standing, doubtfulEpoch, doubtfulCall, fate -> answers.done(call, fate)));
    }

    @Override
    public boolean isInUnitOfWork() {
        return work.size() > 0
                || unitsInFlight > 0
                || !shelved.isEmpty()
                || handles.all().stream().anyMatch(handle -> !handle.loans.isEmpty());
    }

    @Override
    public void roomAgain() {
        handles.all().forEach(Handle::roomAgain);
    }

    /** A stopping queue manager serves only units of work that have begun. */
    boolean mustStop() {
        return engine.isQuiescing() && work.size() == 0;
    }

    void untilOver(Runnable undo) {
        Runnable earlier = whenOver;
        whenOver = () -> {
            earlier.run();
            undo.run();
        };
    }

    boolean isOver() {
        return over;
    }

    UnitOfWork work() {
        return work;
    }

    Quota quota() {
        return membersQuota == null ? engine.catalog.quota : membersQuota;
    }

    /** Whether the unit of work can grow by one, beyond some messages that are about to join it. */
    Outcome roomFor(int coming) {
        int limit = quota().maxUncommitted();
        return work.size() - work.uncounted + coming < limit
                ? Outcome.OK
                : Reason.SYNCPOINT_LIMIT_REACHED.because("the unit of work has reached MAXUMSGS, " + limit
                        + " messages; commit or acknowledge more often");
    }

    void commit(UnitOfWork ending, int call, Runnable then) {
        if (call != NO_ANSWER && ending.size() > 0) standing.committedCall = call;
        engine.forwarding.confirmDeliveries(ending);
        engine.syncpoint.commit(ending, call == NO_ANSWER ? null : standingAt(call), Commit.Role.WHOLE, counted(then));
    }

    void shelve(long key) {
        shelved.add(key);
        engine.shelf.put(key, new Shelved(this, takeWork()));
    }

    void unshelve(long key) {
        Shelved found = engine.shelf.remove(key);
        if (found == null) {
            work.refusal = Engine.PART_LOST;
            return;
        }
        found.owner().shelved.remove(key);
        work.absorb(found.work());
    }

    /** Returns true, and runs the task later, if messages that it had got are still on their way back. */
    boolean deferPastBackouts(Runnable task) {
        return standing.backouts > 0 && standing.afterBackouts.add(task);
    }

    /** Until the task has run, the conversation has work in flight. */
    Runnable counted(Runnable then) {
        unitsInFlight++;
        return () -> {
            unitsInFlight--;
            then.run();
        };
    }

    Standing standingAt(int call) {
        return new Standing(standing.id, epoch, call);
    }

    /** Backs the work out, and says so, if one of its puts was refused. */
    @Nullable
    UnitOfWork takeWorkUnlessRefused(int call) {
        UnitOfWork ending = takeWork();
        if (!ending.refusal.failed()) return ending;
        backout(ending, () -> answers.done(call, ending.refusal.backedOut()));
        return null;
    }

    void backout(UnitOfWork ending, Runnable then) {
        standing.backouts++;
        engine.syncpoint.backout(ending, counted(() -> {
            standing.backouts--;
            List<Runnable> deferred = List.copyOf(standing.afterBackouts);
            standing.afterBackouts.clear();
            deferred.forEach(Runnable::run);
            then.run();
        }));
    }

    void refusePut(int call, int options, Outcome why) {
        if (call != NO_ANSWER || (options & Mqi.MQPMO_SYNCPOINT) == 0) answers.done(call, why);
        else if (!work.refusal.failed()) work.refusal = why;
    }

    void answer(int call, Outcome outcome) {
        if (call != NO_ANSWER) answers.done(call, outcome);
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

    private UnitOfWork takeWork() {
        UnitOfWork ending = work;
        work = new UnitOfWork();
        return ending;
    }

    private UnitOfWork takeAllWork() {
        for (long key : List.copyOf(shelved)) unshelve(key);
        return takeWork();
    }

    private void put(int call, LocalQueue queue, int options, Message message) {
        Outcome checked = checkPut(options, message);
        Outcome refusal = checked.failed() ? checked : PutRules.checkQueue(queue, options, message);
        if (!refusal.failed()) refusal = engine.forwarding.checkStream(queue, message);
        if (refusal.failed()) {
            refusePut(call, options, refusal);
            return;
        }
        UnitOfWork target = workFor(options);
        target.add(PutRules.stage(queue, message));
        if ((options & Verbs.FORWARDED) == 0) {
            engine.forwarding.stream(target, queue, message);
            engine.forwarding.report(target, message, Mqi.MQRO_COA, Mqi.MQFB_COA);
        }
        finishPut(call, target, message, checked);
    }

    private UnitOfWork workFor(int putOptions) {
        return (putOptions & Mqi.MQPMO_SYNCPOINT) != 0 ? work : new UnitOfWork();
    }

    private void finishPut(int call, UnitOfWork target, Message message, Outcome outcome) {
        if (target == work) {
            engine.syncpoint.hold(work, message.length());
            answer(call, outcome);
        } else commit(target, call, () -> answer(call, outcome));
    }

    /** Returns success, a warning or the refusal. */
    private Outcome checkPut(int options, Message message) {
        Outcome checked = PutRules.checkMessage(options, message, quota().maxLength());
        Outcome room = checked.failed() ? checked : roomFor(message, (options & Mqi.MQPMO_SYNCPOINT) != 0);
        return room.failed() ? room : checked;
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
        // Small units of work may go a little over, so that one which never ends holds up only itself.
        if (work.heldBytes + message.length() <= limit / 64 && held <= limit + limit / 8) return roomFor(0);
        return Reason.SYNCPOINT_LIMIT_REACHED.because("uncommitted puts have reached " + limit
                + " bytes; commit more often, or give the queue manager a larger heap");
    }
}
