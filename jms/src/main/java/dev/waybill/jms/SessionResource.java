package dev.waybill.jms;

import dev.waybill.client.XaBranches;
import dev.waybill.protocol.BranchId;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** A session's XA resource, which knows when every branch that the session has worked in is complete. */
final class SessionResource implements XAResource {
    /** For the whole process, since a transaction manager completes a joined branch through just one of its resources. */
    private static final Map<BranchId, Set<SessionResource>> WORKERS = new ConcurrentHashMap<>();

    private final XaBranches branches;
    private int incomplete;
    private @Nullable Runnable deferred;
    private volatile @Nullable Thread starter;
    private volatile boolean abandoned;

    SessionResource(XaBranches branches) {
        this.branches = branches;
    }

    /** Returns false if no branch is incomplete. Otherwise the thread that completes the last runs the action. */
    synchronized boolean defer(Runnable action) {
        if (incomplete > 0) deferred = action;
        return incomplete > 0;
    }

    /** Whether another thread, as at a timeout, has failed the branch that the caller believes it is still in. */
    boolean isCallerAbandoned() {
        return abandoned && starter == Thread.currentThread();
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        branches.start(xid, flags);
        starter = Thread.currentThread();
        abandoned = false;
        if (WORKERS.computeIfAbsent(BranchId.of(xid), any -> ConcurrentHashMap.newKeySet(2))
                .add(this)) count(1);
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        if (flags == TMFAIL && starter != Thread.currentThread() && branches.isAssociated()) abandoned = true;
        branches.end(xid, flags);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        try {
            int vote = branches.prepare(xid);
            if (vote == XA_RDONLY) completed(xid);
            return vote;
        } catch (XAException e) {
            throw e.errorCode == XAException.XAER_RMFAIL ? e : ended(xid, e);
        }
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        complete(xid, () -> branches.commit(xid, onePhase));
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        complete(xid, () -> branches.rollback(xid));
    }

    @Override
    public void forget(Xid xid) throws XAException {
        complete(xid, () -> branches.forget(xid));
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        return branches.recover(flags);
    }

    @Override
    public boolean isSameRM(@Nullable XAResource other) {
        return branches.isSameRM(other instanceof SessionResource own ? own.branches : other);
    }

    @Override
    public int getTransactionTimeout() {
        return branches.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return branches.setTransactionTimeout(seconds);
    }

    private interface Step {
        void run() throws XAException;
    }

    private static void complete(Xid xid, Step step) throws XAException {
        try {
            step.run();
        } catch (XAException e) {
            throw ended(xid, e);
        }
        completed(xid);
    }

    /** A misplaced call leaves the branch as it was, and a heuristic outcome has yet to be forgotten. */
    private static XAException ended(Xid xid, XAException failure) {
        switch (failure.errorCode) {
            case XAException.XAER_PROTO, XAException.XAER_INVAL, XAException.XA_HEURCOM, XAException.XA_HEURRB -> {}
            default -> completed(xid);
        }
        return failure;
    }

    private static void completed(Xid xid) {
        Set<SessionResource> workers = WORKERS.remove(BranchId.of(xid));
        if (workers != null) workers.forEach(worker -> worker.count(-1));
    }

    private void count(int change) {
        Runnable due;
        synchronized (this) {
            incomplete += change;
            if (incomplete > 0) return;
            due = deferred;
            deferred = null;
        }
        if (due != null) due.run();
    }
}
