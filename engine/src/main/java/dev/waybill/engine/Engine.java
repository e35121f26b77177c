package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Abandon;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Backout;
import dev.waybill.engine.LogRecord.Clear;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Decision;
import dev.waybill.engine.LogRecord.Define;
import dev.waybill.engine.LogRecord.Delete;
import dev.waybill.engine.LogRecord.DeliveryMark;
import dev.waybill.engine.LogRecord.Forgotten;
import dev.waybill.engine.LogRecord.Numbering;
import dev.waybill.engine.LogRecord.Prepare;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Return;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.LogRecord.Undefine;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Quota;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The queue manager's rules. One thread owns an engine. It takes no lock, reads no clock and does no I/O, so a seeded
 * test can drive it. Lasting state changes only in {@link #apply}, for live work and for a restart alike.
 */
public final class Engine {
    public static final Outcome QUIESCING =
            Reason.Q_MGR_QUIESCING.because("the queue manager is stopping; connect again when it is back");

    final Log log;
    final Host host;
    final Capacity capacity;
    final Context context;
    final Catalog catalog;
    final Syncpoint syncpoint;
    final Outcomes outcomes;
    final Branches branches = new Branches(this);

    private boolean quiescing;

    /** With {@code shared} it is a structure of a queue sharing group, and holds shared queues and no others. */
    public Engine(String queueManagerName, boolean shared, Log log, Bodies bodies, Host host, Capacity capacity) {
        this.log = log;
        this.host = host;
        this.capacity = capacity;
        Schedule schedule = new Schedule();
        context = new Context(
                bodies,
                new Pipeline(log),
                schedule,
                new IndexBudget(schedule, capacity.indexBytes()),
                new Memory(capacity, schedule));
        catalog = new Catalog(queueManagerName, shared, context, host);
        syncpoint = new Syncpoint(context);
        outcomes = new Outcomes(context);
    }

    /** Tells the time of the events that follow. {@code elapsedNanos} never goes back. */
    public void setTime(long wallMillis, long elapsedNanos) {
        context.schedule().setTime(wallMillis, elapsedNanos);
    }

    /** Ends waits that are over, discards what has expired, and does one slice of a long search. */
    public void runDue() {
        context.schedule().runDue();
    }

    /** How long until {@link #runDue} has work, or Long.MAX_VALUE. */
    public long nanosUntilDue() {
        return context.schedule().nanosUntilDue();
    }

    /** Takes a record that is durable: one from a checkpoint or the log's tail, or the oldest that was appended. */
    public void apply(LogRecord record) {
        if (record instanceof Commit commit) apply(commit);
        else if (record instanceof Backout backout) apply(backout);
        else if (record instanceof DeliveryMark mark)
            catalog.queue(mark.queue()).redeliveries.apply(mark);
        else if (record instanceof Standing standing) outcomes.apply(standing);
        else if (record instanceof Forgotten forgotten) outcomes.apply(forgotten);
        else if (record instanceof Prepare prepare) branches.apply(prepare);
        else if (record instanceof Abandon abandon) branches.applyEnd(abandon.branch());
        else if (record instanceof Decision decision) branches.apply(decision);
        else if (record instanceof Undefine undefine) catalog.apply(undefine);
        else if (record instanceof Define define) catalog.apply(define);
        else if (record instanceof Clear clear) catalog.queue(clear.queue()).discardAll();
        else if (record instanceof Delete delete) catalog.apply(delete);
        else syncpoint.numberFrom(((Numbering) record).nextSerial());
        context.pipeline().applied();
    }

    /** Takes a message that a checkpoint holds, after that checkpoint's records. */
    public void restore(int queue, long position, int length, long expiresAtMillis) {
        catalog.queue(queue).add(position, length, expiresAtMillis, null);
    }

    /** Records that rebuild all lasting state but the messages themselves. */
    public List<LogRecord> describe() {
        List<LogRecord> records = new ArrayList<>();
        records.add(new Numbering(syncpoint.nextSerial()));
        catalog.describe(records);
        outcomes.describe(records);
        branches.describe(records);
        return records;
    }

    /** Opens a run, once everything has been replayed. Clients may connect when {@link #isSettled}. */
    public void start() {
        whenSure(() -> {});
        for (LocalQueue queue : catalog.queues()) {
            queue.redeliveries.unmark(syncpoint.nextSerial());
            queue.expiry.start();
        }
        outcomes.start();
        branches.start();
        if (!catalog.shared && catalog.queue(Attribute.DEFAULT_LOCAL_QUEUE) == null) {
            catalog.define(Definition.of(ObjectType.QLOCAL, Attribute.DEFAULT_LOCAL_QUEUE), outcome -> {});
        }
    }

    /** Refuses new work, and lets open units of work finish. */
    public void quiesce() {
        quiescing = true;
        for (LocalQueue queue : catalog.queues()) queue.dispatcher.refuseAll(QUIESCING);
    }

    /** Closes a run whose conversations have all ended, so that the next suspects no message of redelivery. */
    public void stop() {
        context.pipeline().afterAll(() -> catalog.queues().forEach(queue -> queue.redeliveries.unmark(0)));
    }

    /** Whether every record that was appended has been applied. */
    public boolean isSettled() {
        return context.pipeline().isEmpty();
    }

    /** Starts a conversation, and interrupts any earlier epoch of it. Returns null if a later epoch has started. */
    public @Nullable Conversation converse(long id, int epoch, Answers answers) {
        Outcomes.Entry standing = outcomes.admit(id, epoch);
        if (standing == null) return null;
        Conversation conversation = new Conversation(this, standing, epoch, answers);
        outcomes.attach(standing, conversation);
        return conversation;
    }

    /** Says whether this engine decided to commit a unit of work. The answer is final. */
    public void inquire(Standing branch, Consumer<Boolean> committed) {
        branches.inquire(branch, committed);
    }

    /** Ends a branch that was in doubt. */
    public void settle(Standing branch, boolean commit) {
        branches.settle(branch, commit, () -> {});
    }

    /** The units of work that this engine has decided to commit, and that some other may still ask about. */
    public List<Standing> decisions() {
        return branches.decisions();
    }

    public void forgetDecision(Standing branch) {
        branches.forgetDecision(branch);
    }

    public List<Standing> unsettledBranches() {
        return branches.unsettled();
    }

    /** Runs the task once the log has taken a new record, which shows that no other engine has taken this one's place. */
    public void whenSure(Runnable then) {
        context.pipeline().submit(new Numbering(syncpoint.nextSerial()), true, then);
    }

    /** Whether an open of a queue needs nobody's agreement: the queue exists, and its input would not be exclusive. */
    public boolean opensFreely(String name, int options) {
        LocalQueue queue = catalog.queue(name);
        return queue != null && queue.openers.isFree(options);
    }

    /** A new object whenever the queue manager has been altered. */
    public Quota quota() {
        return catalog.quota;
    }

    public Administration administration() {
        return catalog;
    }

    boolean isQuiescing() {
        return quiescing;
    }

    private void apply(Commit commit) {
        Standing standing = commit.standing();
        if (standing != null && commit.role() == Commit.Role.SETTLES) branches.applyEnd(standing);
        else if (standing != null) outcomes.apply(standing);
        if (standing != null && commit.role() == Commit.Role.DECIDES) branches.apply(new Decision(standing, true));
        for (Removal got : commit.removals()) catalog.queue(got.queue()).discard(got.position());
        for (Arrival put : commit.arrivals()) {
            context.bodies().add(put.queue(), put.position(), put.message());
            catalog.queue(put.queue()).add(put.position(), put.message());
            syncpoint.numberFrom(Position.serialAfter(put.position()));
        }
    }

    private void apply(Backout backout) {
        for (Return returned : backout.returns())
            catalog.queue(returned.queue()).redeliveries.apply(returned);
    }
}
