package dev.waybill.client;

import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Operation.Xa.Step;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as an XA resource. Between {@code start} and {@code end}, its work under syncpoint belongs to the
 * branch. Work that is not yet prepared is backed out if the conversation ends or is cut off. Any thread may call this.
 */
public final class XaBranches implements XAResource {
    /** What an operator sees of a branch. */
    public enum State {
        PREPARED,
        FORCED_COMMIT,
        FORCED_ROLLBACK
    }

    private final Conversation conversation;

    /** The branches that this conversation has worked in, and has not seen prepared or ended. */
    private final Set<String> unprepared = new HashSet<>();

    private @Nullable Call association;
    private String associated = "";
    private volatile int timeoutSeconds;

    /** Whether this conversation started the branch that it is in, and when. */
    private boolean founded;

    private long startedNanos;
    private int startedTimeoutSeconds;

    XaBranches(Conversation conversation) {
        this.conversation = conversation;
    }

    /** Whether work done now belongs to a branch. */
    public boolean isAssociated() {
        try (var _ = conversation.hold()) {
            return conversation.global;
        }
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        Step step = switch (flags) {
            case TMNOFLAGS -> Step.START;
            case TMJOIN -> Step.JOIN;
            case TMRESUME -> Step.RESUME;
            default -> throw failure(XAException.XAER_INVAL, "start takes TMNOFLAGS, TMJOIN or TMRESUME");
        };
        String id = text(xid);
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            if (conversation.global)
                throw failure(XAException.XAER_PROTO, "this resource is still in branch " + associated);
            if (!conversation.work.isEmpty())
                throw failure(XAException.XAER_OUTSIDE, "a local unit of work is open; commit it or back it out");
            conversation.receipts.report(false);
            startedNanos = System.nanoTime();
            startedTimeoutSeconds = timeoutSeconds;
            founded = step == Step.START;
            association = check(id, repeat(step, id));
            associated = id;
            conversation.global = true;
            unprepared.add(id);
        }
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        Step step = switch (flags) {
            case TMSUCCESS -> Step.END;
            case TMFAIL -> Step.FAIL;
            case TMSUSPEND -> Step.SUSPEND;
            default -> throw failure(XAException.XAER_INVAL, "end takes TMSUCCESS, TMFAIL or TMSUSPEND");
        };
        String id = text(xid);
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            Call started = id.equals(associated) ? association : null;
            if (started != null) {
                conversation.receipts.report(true);
                conversation.work.clear();
                conversation.global = false;
                association = null;
                associated = "";
            }
            if (started != null && conversation.isStale(started)) {
                // What was done since the reconnection is in no branch.
                conversation.stopReceivers();
                conversation.verbs.backout(Verbs.NO_ANSWER);
                conversation.link().send(Urgency.NOW);
                throw cutOff(id);
            }
            // Whatever else has gone wrong with the branch, its prepare reports.
            if (started != null && step == Step.END && founded && !mayHaveTimedOut()) {
                conversation.verbs.operate(Verbs.NO_ANSWER, 0, new Xa(step, id, 0));
                conversation.link().sendLate();
                return;
            }
            Call call = once(step, id);
            if (call.wasCutOff()) throw cutOff(id);
            check(id, call);
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        String id = text(xid);
        try (var _ = conversation.hold(Verb.PREPARE, "")) {
            try {
                Call call = once(Step.PREPARE, id);
                if (call.wasCutOff())
                    throw failure(
                            XAException.XAER_RMFAIL, "the connection was lost while " + id + " was being prepared");
                if (call.outcome.reason() == Reason.XA_RDONLY) return XA_RDONLY;
                check(id, call);
                return XA_OK;
            } finally {
                unprepared.remove(id);
            }
        }
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        String id = text(xid);
        try (var _ = conversation.hold(Verb.COMMIT, "")) {
            if (onePhase) commitAtOnce(id);
            else complete(Step.COMMIT, id);
        }
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        String id = text(xid);
        try (var _ = conversation.hold(Verb.BACKOUT, "")) {
            // Read-ahead would otherwise be received before the messages that return to their places.
            if (conversation.isUsable()) conversation.stopReceivers();
            complete(Step.ROLLBACK, id);
        }
    }

    @Override
    public void forget(Xid xid) throws XAException {
        String id = text(xid);
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            complete(Step.FORGET, id);
        }
    }

    /** All come at the start of a scan. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) != 0)
            throw failure(XAException.XAER_INVAL, "recover takes TMSTARTRSCAN, TMENDRSCAN or TMNOFLAGS");
        try {
            return (flags & TMSTARTRSCAN) == 0 ? new Xid[0] : inDoubt().keySet().toArray(Xid[]::new);
        } catch (MqException e) {
            throw failure(e);
        }
    }

    /** Every branch that is prepared, or that was forced and has not been forgotten. */
    public Map<BranchId, State> inDoubt() throws MqException {
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            Map<BranchId, State> branches = new LinkedHashMap<>();
            conversation
                    .operate(0, new Xa(Step.RECOVER, "", 0))
                    .values
                    .forEach((xid, state) -> branches.put(BranchId.parse(xid), State.valueOf(state)));
            return branches;
        }
    }

    /** An operator's decision on a prepared branch. It is remembered until {@link #forget}, for the transaction manager to find. */
    public void force(BranchId xid, boolean commit) throws MqException {
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            conversation.operate(0, new Xa(commit ? Step.FORCE_COMMIT : Step.FORCE_ROLLBACK, xid.toString(), 0));
        }
    }

    @Override
    public boolean isSameRM(@Nullable XAResource other) {
        return other instanceof XaBranches own
                && own.conversation.link().welcome().identity()
                        == conversation.link().welcome().identity();
    }

    @Override
    public int getTransactionTimeout() {
        return timeoutSeconds;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) throw failure(XAException.XAER_INVAL, "a timeout cannot be negative");
        timeoutSeconds = seconds;
        return true;
    }

    private boolean mayHaveTimedOut() {
        return startedTimeoutSeconds > 0
                && System.nanoTime() - startedNanos >= TimeUnit.SECONDS.toNanos(startedTimeoutSeconds);
    }

    private void commitAtOnce(String id) throws XAException {
        try {
            conversation.awaitService();
            Call call = conversation.doubts.attemptAnywhere(next -> {
                conversation.verbs.operate(next.number, 0, new Xa(Step.COMMIT_ONE_PHASE, id, 0));
                conversation.finish(next);
            });
            if (call == null) throw cutOff(id);
            check(id, call);
        } catch (MqException e) {
            throw failure(e);
        } finally {
            unprepared.remove(id);
        }
    }

    /** A branch that has gone after an answer was lost, or that was never prepared, has ended as was asked. */
    private void complete(Step step, String id) throws XAException {
        Call first = once(step, id);
        Call call = first.wasCutOff() ? repeat(step, id) : first;
        boolean mayHaveGone = first.wasCutOff() || (step == Step.ROLLBACK && unprepared.contains(id));
        if (call.outcome.reason() != Reason.XAER_PROTO) unprepared.remove(id);
        if (!mayHaveGone || call.outcome.reason() != Reason.XAER_NOTA) check(id, call);
    }

    private Call once(Step step, String id) throws XAException {
        try {
            conversation.awaitService();
        } catch (MqException e) {
            throw failure(e);
        }
        Call call = conversation.newCall();
        conversation.verbs.operate(call.number, 0, new Xa(step, id, timeoutSeconds));
        return conversation.finish(call);
    }

    private Call repeat(Step step, String id) throws XAException {
        try {
            return conversation.repeat(call -> conversation.verbs.operate(call, 0, new Xa(step, id, timeoutSeconds)));
        } catch (MqException e) {
            throw failure(e);
        }
    }

    private Call check(String id, Call call) throws XAException {
        if (call.outcome.reason() == Reason.XAER_NOTA && unprepared.contains(id)) throw cutOff(id);
        if (call.outcome.failed()) throw failure(new MqException(call.outcome));
        return call;
    }

    private static XAException cutOff(String id) {
        return failure(XAException.XA_RBCOMMFAIL, "branch " + id + " was backed out when its connection was lost");
    }

    private static XAException failure(MqException cause) {
        int code = switch (cause.reason()) {
            case XA_HEURRB, XA_HEURCOM, XA_RBTIMEOUT, XAER_NOTA, XAER_PROTO, XAER_DUPID ->
                cause.reason().code();
            case BACKED_OUT -> XAException.XA_RBROLLBACK;
            default -> XAException.XAER_RMFAIL;
        };
        XAException failure = failure(code, String.valueOf(cause.getMessage()));
        failure.initCause(cause);
        return failure;
    }

    private static XAException failure(int code, String why) {
        XAException failure = new XAException(why);
        failure.errorCode = code;
        return failure;
    }

    private static String text(@Nullable Xid xid) throws XAException {
        if (xid == null) throw failure(XAException.XAER_INVAL, "the xid is null");
        try {
            return BranchId.of(xid).toString();
        } catch (IllegalArgumentException e) {
            throw failure(XAException.XAER_INVAL, String.valueOf(e.getMessage()));
        }
    }
}
