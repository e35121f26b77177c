package dev.waybill.tests.frameworks;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A third participant, which holds a transaction at its prepare or its commit until the process is killed. */
record Stall(boolean atPrepare) implements XAResource {
    static final String SIGN = "standing still";

    @Override
    public int prepare(Xid xid) {
        if (atPrepare) commit(xid, false);
        return XA_OK;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) {
        System.out.println(SIGN);
        // If the test's JVM goes without killing this one, this one must not go on either.
        ProcessHandle.current().parent().ifPresent(test -> test.onExit().join());
        Runtime.getRuntime().halt(1);
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public void rollback(Xid xid) {}

    @Override
    public void forget(Xid xid) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return false;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }
}
