package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.LogRecord.XaStanding;
import dev.waybill.engine.LogRecord.XaStanding.State;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The XA branches that have been prepared, and those that an operator has forced. In a group these are all in the default
 * structure, which decides for their parts elsewhere, so that any member can complete any branch.
 */
final class XaOutcomes {
    private final Engine engine;
    private final Map<String, XaStanding> byXid = new LinkedHashMap<>();
    private final Map<Standing, String> xids = new HashMap<>();
    private final Turns turns = new Turns();

    XaOutcomes(Engine engine) {
        this.engine = engine;
    }

    static Outcome unknown(String xid) {
        return Reason.XAER_NOTA.because("there is no branch " + xid);
    }

    static Outcome duplicate(String xid) {
        return Reason.XAER_DUPID.because("there is already a branch " + xid);
    }

    boolean has(String xid) {
        return byXid.containsKey(xid);
    }

    void prepare(PrepareXa request, Standing branch, UnitOfWork work, Consumer<Outcome> answer) {
        String xid = request.xid();
        // At once, so that the parts elsewhere are never told to back out once this has been accepted.
        engine.branches.prepare(branch, Branches.XA, work, () -> {});
        inTurn(xid, answer, then -> {
            if (has(xid))
                engine.branches.settle(
                        branch,
                        false,
                        () -> then.accept(
                                Reason.BACKED_OUT.because(duplicate(xid).detail())));
            else log(new XaStanding(xid, branch, request.decides(), State.PREPARED), () -> then.accept(Outcome.OK));
        });
    }

    void complete(Xa request, Consumer<Outcome> answer) {
        inTurn(request.xid(), answer, then -> {
            XaStanding found = byXid.get(request.xid());
            if (found == null) engine.whenSure(() -> then.accept(unknown(request.xid())));
            else if (found.state() == State.PREPARED) settle(request.step(), found, then);
            else if (request.step() == Xa.Step.FORGET) log(with(found, State.FORGOTTEN), () -> then.accept(Outcome.OK));
            else
                then.accept((found.state() == State.FORCED_COMMIT ? Reason.XA_HEURCOM : Reason.XA_HEURRB)
                        .because("an operator has already ended branch " + found.xid()));
        });
    }

    void recover(Consumer<Map<String, String>> answer) {
        engine.whenSure(() -> {
            Map<String, String> states = new LinkedHashMap<>();
            byXid.forEach((xid, standing) -> states.put(xid, standing.state().name()));
            answer.accept(states);
        });
    }

    /** Finishes what a crash cut short between two records. A prepare that was never answered is backed out. */
    void start() {
        for (Standing branch : engine.branches.awaitingXa()) {
            XaStanding found = byXid.get(xids.getOrDefault(branch, ""));
            if (found == null) engine.branches.settle(branch, false, () -> {});
            else if (found.state() != State.PREPARED || engine.branches.isDecided(branch))
                turns.take(found.xid(), done -> end(found, found.state() != State.FORCED_ROLLBACK, done));
        }
    }

    void apply(XaStanding standing) {
        if (standing.state() == State.FORGOTTEN) {
            byXid.remove(standing.xid());
            xids.remove(standing.branch());
        } else {
            byXid.put(standing.xid(), standing);
            xids.put(standing.branch(), standing.xid());
        }
    }

    void applyEnd(Standing branch) {
        XaStanding found = byXid.get(xids.getOrDefault(branch, ""));
        if (found != null && found.state() == State.PREPARED) apply(with(found, State.FORGOTTEN));
    }

    void describe(List<LogRecord> records) {
        records.addAll(byXid.values());
    }

    private void settle(Xa.Step step, XaStanding branch, Consumer<Outcome> answer) {
        if (step == Xa.Step.FORGET) {
            answer.accept(
                    Reason.XAER_PROTO.because("branch " + branch.xid() + " is prepared; commit it or roll it back"));
            return;
        }
        if (step == Xa.Step.FORCE_COMMIT) log(with(branch, State.FORCED_COMMIT), () -> {});
        if (step == Xa.Step.FORCE_ROLLBACK) log(with(branch, State.FORCED_ROLLBACK), () -> {});
        end(branch, step == Xa.Step.COMMIT || step == Xa.Step.FORCE_COMMIT, () -> answer.accept(Outcome.OK));
    }

    private void end(XaStanding branch, boolean commit, Runnable then) {
        if (commit && branch.decides()) engine.branches.decide(branch.branch());
        engine.branches.settle(branch.branch(), commit, then);
    }

    private void inTurn(String xid, Consumer<Outcome> answer, Consumer<Consumer<Outcome>> job) {
        turns.take(
                xid,
                done -> job.accept(outcome -> {
                    answer.accept(outcome);
                    done.run();
                }));
    }

    private void log(XaStanding standing, Runnable then) {
        engine.context.pipeline().submit(standing, true, then);
    }

    private static XaStanding with(XaStanding standing, State state) {
        return new XaStanding(standing.xid(), standing.branch(), standing.decides(), state);
    }
}
