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
        Outcome target = route == null ? named : check(cargo, route);
        Outcome refusal = target.failed() ? target : checkReports(cargo);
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

    /** The queue manager would put its reports with its own authority, so it loses those that the channel may not ask for. */
    Cargo asDeadLetter(Cargo cargo) {
        return checkReports(cargo).failed() ? cargo.withoutReports() : cargo;
    }

    private Outcome checkReports(Cargo cargo) {
        Route back = session.node.agents().names.ofReports(cargo.message());
        if (back == null || back.isNamedElsewhere()) return Outcome.OK;
        Outcome refusal =
                session.node.agents().authority.check(session.caller, ObjectType.QLOCAL, back.guarded(), Right.PUT);
        return refusal.failed() ? refusal : check(cargo, back);
    }

    private Outcome check(Cargo cargo, Route route) {
        Caller own = session.caller;
        boolean unvouched =
                session.channel.variant().equals("RQSTR") && own.isAdministrator() && session.channel.is("MCAUSER", "");
        // A cluster may choose the local instance.
        boolean mayEndHere = route.isLocal() || route.queueManager().isEmpty();
        String queue = route.queue();
        if (mayEndHere
                && (queue.startsWith(SyncQueue.PREFIX)
                        || queue.startsWith("SYSTEM.PENDING.")
                        || (unvouched && queue.startsWith("SYSTEM."))))
            return Reason.NOT_AUTHORIZED.because("this channel may not put to " + queue);
        Authority authority = session.node.agents().authority;
        String user = cargo.message().get(Field.USER_IDENTIFIER, "");
        return session.channel.is("PUTAUT", "DEF")
                ? Outcome.OK
                : authority.check(
                        new Caller(user, authority.groupsOf(user), own.application(), own.channel(), own.address()),
                        ObjectType.QLOCAL,
                        route.guarded(),
                        Right.PUT);
    }
}
