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
import java.util.stream.Stream;

/**
 * This engine's part in units of work that span several: the branches that it has prepared, and the commits that it has
 * decided. A branch with no decision is backed out, once the deciding engine has made sure that none can follow.
 */
final class Branches {
    private static final class Branch {
        final UnitOfWork work;
        final String decider;
        final boolean logged;
        final List<Runnable> whenSettled = new ArrayList<>();
        boolean settling;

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
        List<Arrival> arrivals = work.puts.stream()
                .filter(put -> put.message.isPersistent())
                .map(put -> new Arrival(put.queue.id, Position.of(put.priority, 0, true), put.message))
                .toList();
        List<Removal> removals = work.persistentRemovals();
        boolean logged = !arrivals.isEmpty() || !removals.isEmpty();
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
        if (branch != null && !branch.settling) engine.host.inDoubt(id, branch.decider);
    }

    /** So that a conversation's later work cannot overtake a branch that it left behind. */
    void afterSettling(long conversation, Runnable then) {
        for (Map.Entry<Standing, Branch> branch : open.entrySet()) {
            if (branch.getKey().conversation() != conversation) continue;
            branch.getValue().whenSettled.add(() -> afterSettling(conversation, then));
            return;
        }
        then.run();
    }

    void inquire(Standing id, Consumer<Boolean> committed) {
        engine.outcomes.shutOut(id, () -> committed.accept(decided.contains(id)));
    }

    void forgetDecision(Standing id) {
        engine.context.pipeline().submit(new Decision(id, false), false, () -> {});
    }

    /** Takes up again what earlier runs left prepared. */
    void start() {
        for (Prepare record : prepared.values()) {
            UnitOfWork work = new UnitOfWork();
            for (Arrival put : record.arrivals()) {
                work.add(new UnitOfWork.Put(
                        engine.catalog.queue(put.queue()), put.message(), Position.priority(put.position())));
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
