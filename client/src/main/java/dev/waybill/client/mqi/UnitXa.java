package dev.waybill.client.mqi;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A connection's XAResource, which also tells its handles how each branch ended. */
record UnitXa(XAResource branches, Unit unit) implements XAResource {
    private static final Outcome ROLLED_BACK = Reason.BACKED_OUT.because("the XA branch was rolled back");

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        try {
            branches.commit(xid, onePhase);
        } catch (XAException e) {
            throw noted(e);
        }
        unit.ended(Outcome.OK);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        unit.ended(ROLLED_BACK);
        branches.rollback(xid);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        try {
            return branches.prepare(xid);
        } catch (XAException e) {
            throw noted(e);
        }
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        branches.start(xid, flags);
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        boolean refused = unit.isSpoiled() && flags == TMSUCCESS;
        branches.end(xid, refused ? TMFAIL : flags);
        if (refused) throw new XAException(XAException.XA_RBROLLBACK);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        branches.forget(xid);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        return branches.recover(flags);
    }

    @Override
    public boolean isSameRM(XAResource other) throws XAException {
        return branches.isSameRM(other instanceof UnitXa like ? like.branches : other);
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return branches.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return branches.setTransactionTimeout(seconds);
    }

    private XAException noted(XAException failure) {
        if (failure.errorCode >= XAException.XA_RBBASE && failure.errorCode <= XAException.XA_RBEND)
            unit.ended(ROLLED_BACK);
        return failure;
    }
}
