package dev.waybill.network;

import static dev.waybill.protocol.Mqi.MQMT_DATAGRAM;
import static dev.waybill.protocol.Mqi.MQMT_REPORT;

import dev.waybill.engine.Authority;
import dev.waybill.engine.Caller;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.Right;
import dev.waybill.engine.Route;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;

/** Puts what a receiver has been sent, with the authority that its channel gives it. */
record Placement(Session session, Work work) {
    /** Whether a refusal says nothing of the message or its destination. */
    static boolean isPassing(Outcome refusal) {
        return switch (refusal.reason()) {
            case SYNCPOINT_LIMIT_REACHED,
                    Q_SPACE_NOT_AVAILABLE,
                    STORAGE_NOT_AVAILABLE,
                    Q_MGR_QUIESCING,
                    CF_NOT_AVAILABLE -> true;
            default -> false;
        };
    }

    static boolean isWorthRetrying(Outcome refusal) {
        return refusal.reason() == Reason.Q_FULL
                || refusal.reason() == Reason.PUT_INHIBITED
                || refusal.reason() == Reason.OBJECT_IN_USE;
    }

    void put(Cargo cargo, Consumer<Outcome> then) {
        Outcome named = cargo.check();
        Route route = named.failed() ? null : session.node.agents().names.resolve(cargo.address());
        Outcome refusal = route == null ? named : check(cargo, route);
        if (route == null || refusal.failed()) {
            session.post(() -> then.accept(refusal));
            return;
        }
        Message message = route.isLocal() ? cargo.message() : cargo.onward();
        // As they do locally, these go with their temporary queue.
        boolean followsQueue =
                message.get(Field.JMS_TIMESTAMP) != null || message.get(Field.MSG_TYPE, MQMT_DATAGRAM) == MQMT_REPORT;
        work.call(
                (verbs, call) -> verbs.put1(
                        call, cargo.address(), Cargo.PUT | (followsQueue ? Verbs.EVEN_IF_TEMPORARY : 0), message),
                result -> then.accept(result.outcome()));
    }

    private Outcome check(Cargo cargo, Route route) {
        String queue = route.guarded();
        boolean unvouched = session.channel.variant().equals("RQSTR")
                && session.caller.isAdministrator()
                && session.channel.is("MCAUSER", "");
        if (route.isLocal()
                && (route.queue().startsWith(SyncQueue.PREFIX)
                        || route.queue().startsWith("SYSTEM.PENDING.")
                        || (unvouched && queue.startsWith("SYSTEM."))))
            return Reason.NOT_AUTHORIZED.because("this channel may not put to " + queue);
        if (session.channel.is("PUTAUT", "DEF")) return Outcome.OK;
        Authority authority = session.node.agents().authority;
        String user = cargo.message().get(Field.USER_IDENTIFIER, "");
        Caller own = session.caller;
        return authority.check(
                new Caller(user, authority.groupsOf(user), own.application(), own.channel(), own.address()),
                ObjectType.QLOCAL,
                queue,
                Right.PUT);
    }
}
