package dev.waybill.engine;

import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.Shelve;
import dev.waybill.protocol.Operation.Unshelve;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A queue manager's XA branches until they are prepared. A conversation's work is shelved when it leaves a branch, and
 * whichever conversation completes the branch takes all of that up. None of it is logged, so a crash backs it out.
 */
final class XaManager {
    private static final int MAX_XID_LENGTH = 300;
    /** How long a step waits for another conversation's END, which is sent with no answer and so may come after it. */
    private static final long END_MILLIS = 1000;

    private static final Outcome FAILED = Reason.BACKED_OUT.because("the branch was ended with TMFAIL");
    private static final Outcome TIMED_OUT =
            Reason.XA_RBTIMEOUT.because("the branch was not prepared within its timeout");

    private record Piece(Agent owner, long key) {}

    private record Held(Agent agent, int call, Xa request) {}

    private static final class Branch {
        final String xid;
        final List<Piece> pieces = new ArrayList<>(1);
        final Set<Agent> members = new LinkedHashSet<>(2);
        final Set<Agent> active = new LinkedHashSet<>(2);
        final Set<Agent> suspended = new LinkedHashSet<>(0);

        /** Those whose END has come, and whose work is still being shelved. */
        final Set<Agent> leaving = new HashSet<>(0);

        /** The steps that wait for a conversation to leave it. */
        final Map<Held, Schedule.Timer> held = new LinkedHashMap<>(0);

        /** Why it can only be rolled back. */
        Outcome doom = Outcome.OK;

        Schedule.@Nullable Timer timer;

        Branch(String xid) {
            this.xid = xid;
        }
    }

    private final Engine own;
    private final Supplier<Engine> coordinator;
    private final Map<String, Branch> branches = new HashMap<>();
    private final Map<Agent, Set<Branch>> byAgent = new HashMap<>();

    XaManager(Engine own, Supplier<Engine> coordinator) {
        this.own = own;
        this.coordinator = coordinator;
    }

    boolean involves(Agent agent) {
        return byAgent.containsKey(agent);
    }

    void operate(Agent agent, int call, Xa request) {
        Branch branch = branches.get(request.xid());
        if (branch == null || !mustWait(agent, branch, request.step())) {
            step(agent, call, request);
            return;
        }
        Schedule schedule = own.context.schedule();
        Held step = new Held(agent, call, request);
        branch.held.put(step, schedule.after(END_MILLIS, () -> {
            if (branch.held.remove(step) != null && agent.isRunning()) step(agent, call, request);
        }));
    }

    private void release(Branch branch) {
        if (branch.held.isEmpty()) return;
        Schedule schedule = own.context.schedule();
        branch.held.forEach((step, timer) -> {
            schedule.cancel(timer);
            schedule.nextTurn(() -> {
                if (step.agent.isRunning()) operate(step.agent, step.call, step.request);
            });
        });
        branch.held.clear();
    }

    private static boolean mustWait(Agent agent, Branch branch, Xa.Step step) {
        boolean completes = step == Xa.Step.PREPARE || step == Xa.Step.COMMIT_ONE_PHASE || step == Xa.Step.ROLLBACK;
        return branch.leaving.contains(agent)
                || (completes && !branch.active.isEmpty() && !branch.active.contains(agent));
    }

    private void step(Agent agent, int call, Xa request) {
        String xid = request.xid();
        if ((call == Verbs.NO_ANSWER && request.step() != Xa.Step.END) || xid.length() > MAX_XID_LENGTH)
            throw new MalformedException("an XA step with no answer, or too long an xid");
        Branch branch = branches.get(xid);
        Xa.Step step = request.step();
        if (step == Xa.Step.START) {
            agent.answer(call, start(agent, request));
        } else if (branch != null) {
            switch (step) {
                case JOIN, RESUME -> agent.answer(call, join(agent, branch, step == Xa.Step.RESUME));
                case SUSPEND, END, FAIL -> leave(agent, call, branch, step);
                case PREPARE, COMMIT_ONE_PHASE, ROLLBACK -> complete(agent, call, branch, step);
                default -> agent.answer(call, misuse(xid, "is not prepared"));
            }
        } else {
            switch (step) {
                case COMMIT, ROLLBACK, FORGET, RECOVER, FORCE_COMMIT, FORCE_ROLLBACK ->
                    agent.inner().operate(call, 0, request);
                default ->
                    agent.answer(
                            call,
                            coordinator.get().xaOutcomes.has(xid)
                                    ? misuse(xid, "is prepared")
                                    : XaOutcomes.unknown(xid));
            }
        }
    }

    /** The conversation is over, and its engines have backed out its part. */
    void forget(Agent agent) {
        Set<Branch> joined = byAgent.remove(agent);
        for (Branch branch : joined == null ? Set.<Branch>of() : joined) {
            branch.members.remove(agent);
            branch.active.remove(agent);
            branch.leaving.remove(agent);
            release(branch);
            branch.suspended.remove(agent);
            branch.pieces.removeIf(piece -> piece.owner == agent);
            if (!branch.doom.failed()) branch.doom = Engine.PART_LOST;
            if (branch.members.isEmpty()) remove(branch);
            else own.context.schedule().nextTurn(() -> discard(branch));
        }
    }

    private Outcome start(Agent agent, Xa request) {
        if (branches.containsKey(request.xid()) || coordinator.get().xaOutcomes.has(request.xid()))
            return XaOutcomes.duplicate(request.xid());
        if (own.isQuiescing()) return Engine.QUIESCING;
        Branch branch = new Branch(request.xid());
        Outcome joined = join(agent, branch, false);
        if (joined.failed()) return joined;
        branches.put(branch.xid, branch);
        if (request.timeoutSeconds() > 0) {
            branch.timer = own.context.schedule().after(TimeUnit.SECONDS.toMillis(request.timeoutSeconds()), () -> {
                if (!branch.doom.failed()) branch.doom = TIMED_OUT;
                discard(branch);
                List.copyOf(branch.active).forEach(working -> working.inner().backout(Verbs.NO_ANSWER));
            });
        }
        return Outcome.OK;
    }

    private Outcome join(Agent agent, Branch branch, boolean resuming) {
        Set<Branch> joined = byAgent.getOrDefault(agent, Set.of());
        if (joined.size() >= own.quota().maxHandles())
            return Reason.HANDLE_NOT_AVAILABLE.because("the conversation has MAXHANDS branches that are not prepared");
        if (branch.active.contains(agent) || resuming != branch.suspended.contains(agent))
            return misuse(
                    branch.xid, resuming ? "was not suspended by this resource" : "has this resource in it already");
        branch.suspended.remove(agent);
        if (branch.doom.failed()) return branch.doom;
        branch.members.add(agent);
        branch.active.add(agent);
        byAgent.computeIfAbsent(agent, first -> new LinkedHashSet<>(2)).add(branch);
        return Outcome.OK;
    }

    private void leave(Agent agent, int call, Branch branch, Xa.Step step) {
        boolean active = branch.active.contains(agent);
        if (!active && (step == Xa.Step.SUSPEND || !branch.suspended.remove(agent))) {
            agent.answer(call, misuse(branch.xid, "does not have this resource in it"));
            return;
        }
        UnaryOperator<Outcome> left = shelved -> {
            Outcome answer = branch.doom;
            branch.active.remove(agent);
            branch.leaving.remove(agent);
            release(branch);
            if (step == Xa.Step.SUSPEND && !answer.failed()) branch.suspended.add(agent);
            if (step == Xa.Step.FAIL && !answer.failed()) branch.doom = FAILED;
            if (branch.doom.failed()) own.context.schedule().nextTurn(() -> discard(branch));
            return answer;
        };
        if (!active) {
            agent.answer(call, left.apply(Outcome.OK));
            return;
        }
        long key = own.host.uniqueNumber();
        branch.pieces.add(new Piece(agent, key));
        int asked = call == Verbs.NO_ANSWER ? agent.replies.ownCall() : call;
        branch.leaving.add(agent);
        agent.replies.amend(asked, left);
        agent.inner().operate(asked, 0, new Shelve(key));
    }

    private void complete(Agent agent, int call, Branch branch, Xa.Step step) {
        if (!branch.active.isEmpty() || (!branch.suspended.isEmpty() && step != Xa.Step.ROLLBACK)) {
            agent.answer(call, misuse(branch.xid, "has a resource that has not ended its part"));
            return;
        }
        remove(branch);
        Party party = agent.inner();
        if (branch.doom.failed() && step != Xa.Step.ROLLBACK) agent.replies.amend(call, backedOut -> branch.doom);
        with(agent, takePieces(branch), () -> {
            if (branch.doom.failed() || step == Xa.Step.ROLLBACK) party.backout(call);
            else if (step == Xa.Step.PREPARE) party.operate(call, 0, new PrepareXa(branch.xid, false));
            else party.commit(call);
        });
    }

    /** Frees what a doomed branch holds, without waiting for its transaction manager. */
    private void discard(Branch branch) {
        for (Piece piece : takePieces(branch))
            with(piece.owner, List.of(piece), () -> piece.owner.inner().backout(Verbs.NO_ANSWER));
    }

    /** Runs a verb on shelved work, with the conversation's own set aside meanwhile. */
    private void with(Agent agent, List<Piece> pieces, Runnable verb) {
        Party party = agent.inner();
        long key = own.host.uniqueNumber();
        party.operate(Verbs.NO_ANSWER, 0, new Shelve(key));
        for (Piece piece : pieces) party.operate(Verbs.NO_ANSWER, 0, new Unshelve(piece.key));
        verb.run();
        party.operate(Verbs.NO_ANSWER, 0, new Unshelve(key));
    }

    private static List<Piece> takePieces(Branch branch) {
        List<Piece> pieces = List.copyOf(branch.pieces);
        branch.pieces.clear();
        return pieces;
    }

    private void remove(Branch branch) {
        branches.remove(branch.xid, branch);
        if (branch.timer != null) own.context.schedule().cancel(branch.timer);
        for (Agent member : branch.members)
            byAgent.computeIfPresent(
                    member, (same, joined) -> joined.remove(branch) && joined.isEmpty() ? null : joined);
    }

    private static Outcome misuse(String xid, String why) {
        return Reason.XAER_PROTO.because("branch " + xid + " " + why);
    }
}
