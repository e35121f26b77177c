package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A connection's unit of work, and what in the client must be settled with it. */
final class Unit {
    /** Work that needs a unit of its own. */
    interface Work<T> {
        T run() throws MqException;
    }

    final AsyncPuts asyncPuts = new AsyncPuts();
    private final QueueManager queueManager;
    private final Map<Object, Runnable> undo = new ConcurrentHashMap<>();

    private volatile boolean spoiled;

    Unit(QueueManager queueManager) {
        this.queueManager = queueManager;
    }

    /** Only an owner's first in each unit of work counts. */
    void atBackout(Object owner, Runnable restore) {
        undo.putIfAbsent(owner, restore);
    }

    /** Only some of a message's segments are in it, so it must not be committed. */
    void spoil(Outcome why) {
        spoiled = true;
        queueManager.allowOnlyBackout(why);
    }

    boolean isSpoiled() {
        return spoiled;
    }

    void commit() throws MqException {
        try {
            queueManager.commit();
            ended(Outcome.OK);
        } catch (MqException e) {
            if (e.reason() != Reason.UOW_IN_PROGRESS) ended(e.outcome());
            throw e;
        }
    }

    void backout() throws MqException {
        queueManager.backout();
        ended(Reason.BACKED_OUT.because("the application backed out"));
    }

    void ended(Outcome outcome) {
        if (outcome.failed()) undo.values().forEach(Runnable::run);
        undo.clear();
        spoiled = false;
        asyncPuts.unitEnded(outcome);
    }

    /**
     * Whether the segments of a call outside syncpoint can have a unit of work to themselves. As in MQ, those that are
     * not persistent can do without.
     */
    boolean isFreeFor(Message message) throws MqException {
        if (!queueManager.isInUnitOfWork() && !queueManager.isInGlobalUnitOfWork()) return true;
        if (message.persistence() == Persistence.NOT_PERSISTENT) return false;
        throw new MqException(
                Reason.UOW_NOT_AVAILABLE.because(
                        "a persistent message in segments needs a unit of work, and the connection's is in use; make the call under syncpoint, or commit first"));
    }

    /** Commits the work, or backs it out if it fails. */
    <T> T alone(Work<T> work) throws MqException {
        boolean done = false;
        try {
            T result = work.run();
            done = true;
            queueManager.commit();
            return result;
        } finally {
            spoiled = false;
            if (!done) queueManager.backout();
        }
    }
}
