package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Abandon;
import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Decision;
import dev.waybill.engine.LogRecord.Prepare;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Standing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * This engine's part in units of work that span several: the branches that it has prepared, and the commits that it has
 * decided. A branch with no decision is backed out, once the deciding engine has made sure that none can follow.
 */
final class Branches {
    /** In place of a decider: the branch awaits a transaction manager, and {@link XaOutcomes} speaks for that. */
    static final String XA = "";

    private static final long PATIENCE_MILLIS = 1000;

    private static final class Branch {
        final UnitOfWork work;
        final String decider;
        final boolean logged;
        final List<Runnable> whenSettled = new ArrayList<>();
        boolean settling;
        boolean asking;

        Branch(UnitOfWork work, String decider, boolean logged) {
            this.work = work;
            this.decider = decider;
            this.logged = logged;
        }
    }

    private final Engine engine;
    private final Map<Standing, Prepare> prepared = new LinkedHashMap<>();
    private final Set<Standing> decided = new LinkedHashSet<>();
    private final Map<Standing, Branch> open = new LinkedHashMap<>();

    Branches(Engine engine) {
        this.engine = engine;
    }

    void prepare(Standing id, String decider, UnitOfWork work, Runnable then) {
        engine.forwarding.confirmDeliveries(work);
        work.dropPutsToDeletedQueues();
        List<Arrival> arrivals = new ArrayList<>();
        for (int first = 0, end; first < work.puts.size(); first = end) {
            end = work.endOfCopies(first);
            UnitOfWork.Put put = work.puts.get(first);
            if (put.persistent) arrivals.add(work.arrival(first, end, Position.of(put.priority, 0, true)));
        }
        work.addRetainedTo(arrivals);
        List<Removal> removals = work.persistentRemovals();
        boolean logged = !arrivals.isEmpty() || !removals.isEmpty() || decider.equals(XA);
        open.put(id, new Branch(work, decider, logged));
        if (logged) engine.context.pipeline().submit(new Prepare(id, decider, arrivals, removals), true, then);
        else then.run();
    }

    /** Settling twice does no harm, since the answer is always the same. */
    void settle(Standing id, boolean commit, Runnable then) {
        Branch branch = open.get(id);
        if (branch == null) {
            then.run();
            return;
        }
        branch.whenSettled.add(then);
        if (branch.settling) return;
        branch.settling = true;
        Runnable settled = () -> {
            open.remove(id);
            branch.whenSettled.forEach(Runnable::run);
        };
        if (commit) {
            engine.syncpoint.commit(branch.work, id, Commit.Role.SETTLES, settled);
        } else if (branch.logged) {
            engine.context
                    .pipeline()
                    .submit(new Abandon(id), true, () -> engine.syncpoint.backout(branch.work, settled));
        } else {
            engine.syncpoint.backout(branch.work, settled);
        }
    }

    /** Nobody is left to settle this branch but the engine itself. */
    void orphan(Standing id) {
        Branch branch = open.get(id);
        if (branch == null || branch.settling || branch.asking || branch.decider.equals(XA)) return;
        branch.asking = true;
        engine.host.inDoubt(id, branch.decider);
    }

    /** The branch is part of one that XA has prepared, whose end may come by way of any member, or take days. */
    void detach(Standing id) {
        engine.context.schedule().after(PATIENCE_MILLIS, () -> orphan(id));
    }

    boolean awaits(Standing id) {
        return open.containsKey(id);
    }

    boolean isDecided(Standing id) {
        return decided.contains(id);
    }

    void decide(Standing id) {
        engine.context.pipeline().submit(new Decision(id, true), true, () -> {});
    }

    /** So that a conversation's later work cannot overtake the branch that a call left behind. */
    void afterSettling(long conversation, int call, Runnable then) {
        for (Map.Entry<Standing, Branch> branch : open.entrySet()) {
            if (branch.getKey().conversation() != conversation
                    || branch.getKey().call() != call) continue;
            branch.getValue().whenSettled.add(() -> afterSettling(conversation, call, then));
            return;
        }
        then.run();
    }

    void inquire(Standing id, Consumer<Verdict> answer) {
        if (verdictOn(id) == Verdict.BACK_OUT) engine.outcomes.shutOut(id, () -> answer.accept(verdictOn(id)));
        else answer.accept(verdictOn(id));
    }

    private Verdict verdictOn(Standing id) {
        return decided.contains(id) ? Verdict.COMMIT : open.containsKey(id) ? Verdict.NOT_YET : Verdict.BACK_OUT;
    }

    void forgetDecision(Standing id) {
        engine.context.pipeline().submit(new Decision(id, false), false, () -> {});
    }

    /** Takes up again what earlier runs left prepared. */
    void start() {
        for (Prepare record : prepared.values()) {
            UnitOfWork work = new UnitOfWork();
            for (Arrival arrival : record.arrivals()) {
                if (arrival.queue() == Arrival.RETAINED) {
                    work.retained.add(arrival.message());
                    continue;
                }
                int first = work.puts.size();
                for (int queue : arrival.queues()) {
                    UnitOfWork.Put put = new UnitOfWork.Put(
                            engine.catalog.queue(queue), arrival.message(), Position.priority(arrival.position()));
                    put.isCopy = work.puts.size() > first;
                    work.add(put);
                }
            }
            for (Removal got : record.removals())
                work.add(engine.catalog.queue(got.queue()).claim(got.position()));
            open.put(record.branch(), new Branch(work, record.decider(), true));
            orphan(record.branch());
        }
    }

    void apply(Prepare record) {
        prepared.put(record.branch(), record);
    }

    void apply(Decision decision) {
        if (decision.stands()) decided.add(decision.branch());
        else decided.remove(decision.branch());
    }

    void applyEnd(Standing id) {
        prepared.remove(id);
        engine.xaOutcomes.applyEnd(id);
    }

    /** A subscription can be deleted while a publication to it is prepared. */
    void forgetPutsTo(int queue) {
        prepared.replaceAll((id, record) -> new Prepare(
                id,
                record.decider(),
                record.arrivals().stream()
                        .filter(put -> put.queue() != queue)
                        .map(put -> new Arrival(
                                put.queue(),
                                put.position(),
                                put.message(),
                                IntStream.of(put.holders())
                                        .filter(holder -> holder != queue)
                                        .toArray()))
                        .toList(),
                record.removals()));
    }

    List<Standing> awaitingXa() {
        return prepared.values().stream()
                .filter(record -> record.decider().equals(XA))
                .map(Prepare::branch)
                .toList();
    }

    void describe(List<LogRecord> records) {
        records.addAll(prepared.values());
        for (Standing id : decided) records.add(new Decision(id, true));
    }

    List<Standing> decisions() {
        return List.copyOf(decided);
    }

    /** Those that an earlier run left are here even before this one has started. */
    List<Standing> unsettled() {
        return Stream.concat(prepared.keySet().stream(), open.keySet().stream())
                .distinct()
                .toList();
    }
}
