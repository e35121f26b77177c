package dev.waybill.network;

import static dev.waybill.protocol.Mqi.MQEI_UNLIMITED;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;

/** A message as it leaves a transmission queue: where it is going, and what is to be put there. */
record Cargo(String queue, String queueManager, long id, int hops, Message message) {
    static final int PUT = MQPMO_SYNCPOINT | MQPMO_SET_ALL_CONTEXT;

    /** A message that has crossed this many channels is going round in a circle. */
    private static final int MOST_HOPS = 32;

    static Cargo of(Message queued, long remainingMillis) {
        Message bare = new Delivery(
                        queued,
                        0,
                        false,
                        remainingMillis == MQEI_UNLIMITED ? remainingMillis : Math.max(1, remainingMillis),
                        0)
                .again()
                .without(Field.XMIT_Q)
                .without(Field.XMIT_Q_MGR)
                .without(Field.XMIT_ID)
                .without(Field.XMIT_HOPS)
                .without(Field.XMIT_UNBOUND)
                .build();
        return new Cargo(
                queued.get(Field.XMIT_Q, ""),
                queued.get(Field.XMIT_Q_MGR, ""),
                queued.get(Field.XMIT_ID, 0L),
                queued.get(Field.XMIT_HOPS, 0),
                bare);
    }

    String address() {
        return Names.at(queue, queueManager);
    }

    Outcome check() {
        if (hops > MOST_HOPS)
            return Reason.UNKNOWN_REMOTE_Q_MGR.because("the routes to " + queueManager + " lead in a circle");
        Outcome name = Names.check(queue);
        return name.failed() ? name : Names.check(queueManager);
    }

    Cargo withoutReports() {
        return new Cargo(
                queue,
                queueManager,
                id,
                hops,
                message.toBuilder().report(message.report() & MQRO_DISCARD_MSG).build());
    }

    /** For a further transmission queue. */
    Message onward() {
        return message.toBuilder().set(Field.XMIT_HOPS, hops).build();
    }

    /**
     * Adds its dead letter to the unit of work, and any exception report.
     *
     * @param expendable whether to discard it, and not to fail, if there is no room for a dead letter
     */
    void bury(Session session, Work work, Outcome why, boolean expendable, Consumer<Outcome> then) {
        Node node = session.node;
        Consumer<Outcome> buried = outcome -> {
            if (outcome.failed() && !expendable) {
                then.accept(outcome.reason()
                        .because("a message for " + address() + " can be neither delivered (" + why
                                + ") nor dead-lettered (" + outcome.detail() + ")"));
                return;
            }
            work.tell(verbs -> node.agents().reportException(verbs, message, why.reason()));
            then.accept(Outcome.OK);
        };
        String deadLetters = node.objects().queueManager().get("DEADQ");
        if ((message.report() & MQRO_DISCARD_MSG) != 0) buried.accept(Outcome.OK);
        else if (deadLetters.isEmpty() || session.channel.is("USEDLQ", "NO"))
            buried.accept(
                    why.reason().because(deadLetters.isEmpty() ? "DEADQ is blank" : "the channel has USEDLQ(NO)"));
        else {
            Message dead = DeadLetterHeader.of(
                            message,
                            why.reason().code(),
                            queue,
                            queueManager,
                            node.name(),
                            node.agents().nowMillis())
                    .addTo(message);
            work.callAsQueueManager(
                    (verbs, call) -> verbs.put1(call, deadLetters, PUT | Verbs.FORWARDED, dead),
                    result -> buried.accept(result.outcome()));
        }
    }
}
