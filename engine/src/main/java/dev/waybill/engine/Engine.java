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
import dev.waybill.engine.LogRecord.Holding;
import dev.waybill.engine.LogRecord.Numbering;
import dev.waybill.engine.LogRecord.Prepare;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Return;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.LogRecord.Undefine;
import dev.waybill.engine.LogRecord.Unretain;
import dev.waybill.engine.LogRecord.XaStanding;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Quota;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The queue manager's rules. One thread owns an engine. It takes no lock, reads no clock and does no I/O, so a seeded
 * test can drive it. Lasting state changes only in {@link #apply}, for live work and for a restart alike.
 */
public final class Engine {
    public static final Outcome QUIESCING =
            Reason.Q_MGR_QUIESCING.because("the queue manager is stopping; connect again when it is back");

    public static final Outcome PART_LOST = Reason.BACKED_OUT.because("part of the branch was lost with a connection");
    public static final Outcome READ_ONLY = Reason.XA_RDONLY.because("");

    final Log log;
    final Host host;
    final Capacity capacity;
    final Context context;
    final Catalog catalog;
    final Syncpoint syncpoint;
    final Outcomes outcomes;
    final Branches branches = new Branches(this);
    final XaOutcomes xaOutcomes = new XaOutcomes(this);
    final Subscriptions subscriptions = new Subscriptions(this);
    final Retained retained = new Retained(this);
    final Forwarding forwarding = new Forwarding(this);
    final Discards discards = new Discards(this);
    final Map<String, Set<Trigger.Monitor>> monitors = new HashMap<>();
    final Turns dynamicNames = new Turns();
    final Map<Long, Shelved> shelf = new HashMap<>();

    private boolean quiescing;

    /** Given the name of a {@code structure}, it is part of a queue sharing group, and holds shared queues and no others. */
    public Engine(
            String queueManagerName, @Nullable String structure, Log log, Bodies bodies, Host host, Capacity capacity) {
        this.log = log;
        this.host = host;
        this.capacity = capacity;
        Schedule schedule = new Schedule();
        Memory memory = new Memory(capacity, schedule);
        context = new Context(
                bodies,
                new Pipeline(log),
                schedule,
                new IndexBudget(schedule, capacity.indexBytes()),
                memory,
                new Publications(memory),
                this);
        catalog = new Catalog(queueManagerName, structure, this, context);
        syncpoint = new Syncpoint(this, context);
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
        switch (record) {
            case Commit commit -> apply(commit);
            case Backout backout -> apply(backout);
            case DeliveryMark mark -> catalog.queue(mark.queue()).redeliveries.apply(mark);
            case Standing standing -> outcomes.apply(standing);
            case Forgotten forgotten -> outcomes.apply(forgotten);
            case Prepare prepare -> branches.apply(prepare);
            case XaStanding xa -> xaOutcomes.apply(xa);
            case Holding holding -> context.publications().add(holding.position(), holding.holders());
            case Unretain unretain -> retained.apply(unretain);
            case Abandon abandon -> branches.applyEnd(abandon.branch());
            case Decision decision -> branches.apply(decision);
            case Undefine undefine -> catalog.apply(undefine);
            case Define define -> catalog.apply(define);
            case Clear clear -> catalog.queue(clear.queue()).discardAll();
            case Delete delete -> catalog.apply(delete);
            case Numbering numbering -> syncpoint.numberFrom(numbering.nextSerial());
        }
        context.pipeline().applied();
    }

    /** Takes a message that a checkpoint holds, after that checkpoint's records. */
    public void restore(int queue, long position, int length, long expiresAtMillis, long dueAtMillis) {
        if (queue != Arrival.PUBLICATION) {
            catalog.queue(queue).restore(position, length, expiresAtMillis, dueAtMillis);
            return;
        }
        for (int holder : context.publications().holdersOf(position))
            restore(holder, position, length, expiresAtMillis, dueAtMillis);
    }

    /** Records that rebuild all lasting state but the messages themselves. */
    public List<LogRecord> describe() {
        List<LogRecord> records = new ArrayList<>();
        records.add(new Numbering(syncpoint.nextSerial()));
        catalog.describe(records);
        subscriptions.describe(records);
        retained.describe(records);
        context.publications().describe(records);
        outcomes.describe(records);
        branches.describe(records);
        xaOutcomes.describe(records);
        return records;
    }

    /** Opens a run, once everything has been replayed. Clients may connect when {@link #isSettled}. */
    public void start() {
        whenSure(() -> {});
        for (LocalQueue queue : catalog.queues()) {
            queue.redeliveries.unmark(syncpoint.nextSerial());
            queue.delays.start();
            queue.expiry.start();
        }
        outcomes.start();
        branches.start();
        xaOutcomes.start();
        retained.start();
        forwarding.watch();
        for (Definition object : catalog.shared ? List.<Definition>of() : SystemObjects.all()) {
            if ((object.type().isQueue()
                            ? catalog.findQueue(object.name())
                            : catalog.find(object.type(), object.name()))
                    == null) catalog.define(object, outcome -> {});
        }
    }

    /** Refuses new work, and lets open units of work finish. */
    public void quiesce() {
        quiescing = true;
        for (LocalQueue queue : List.copyOf(catalog.queues())) queue.dispatcher.refuseAll(QUIESCING);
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

    /** Says whether this engine decided to commit a unit of work. */
    public void inquire(Standing branch, Consumer<Verdict> answer) {
        branches.inquire(branch, answer);
    }

    public boolean awaits(Standing branch) {
        return branches.awaits(branch);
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

    /** Whether an open of a queue would be exclusive, so that every other handle to it must be known. */
    public boolean wantsAllHandles(String name, int options) {
        LocalQueue queue = catalog.queue(name);
        return queue != null && !queue.isTemporary() && !queue.openers.isFree(options);
    }

    /** A new object whenever the queue manager has been altered. */
    public Quota quota() {
        return catalog.quota;
    }

    public Administration administration() {
        return catalog;
    }

    void withAgents(Consumer<Agents> task) {
        Agents agents = host.agents();
        if (agents != null) task.accept(agents);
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
            if (put.queue() == Arrival.RETAINED) {
                retained.apply(put.message());
                continue;
            }
            syncpoint.store(put);
            if (put.queue() != Arrival.PUBLICATION) catalog.queue(put.queue()).add(put.position(), put.message());
            for (int holder : put.holders()) catalog.queue(holder).add(put.position(), put.message());
            syncpoint.numberFrom(Position.serialAfter(put.position()));
        }
    }

    private void apply(Backout backout) {
        for (Return returned : backout.returns())
            catalog.queue(returned.queue()).redeliveries.apply(returned);
    }
}
