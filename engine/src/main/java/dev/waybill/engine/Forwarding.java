package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQAT_QMGR;
import static dev.waybill.protocol.Mqi.MQFB_COD;
import static dev.waybill.protocol.Mqi.MQMT_DATAGRAM;
import static dev.waybill.protocol.Mqi.MQMT_REPORT;
import static dev.waybill.protocol.Mqi.MQRO_COD;
import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;
import static dev.waybill.protocol.Mqi.MQRO_EXCEPTION;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import org.jspecify.annotations.Nullable;

/**
 * Puts the messages that the engine itself sends: reports, poison messages and dead letters. Each joins the unit of work
 * that caused it. What no queue here can take goes on the pending queue, for a {@link Courier}, so none is ever lost.
 */
final class Forwarding {
    private static final long REMINDER_MILLIS = 1000;

    private final Engine engine;
    private Schedule.@Nullable Timer reminder;

    Forwarding(Engine engine) {
        this.engine = engine;
    }

    /** Adds the report of this kind, if the message asks for it. */
    void report(UnitOfWork work, Message original, int kind, int feedback) {
        if ((original.report() & kind) == 0) return;
        Message report = Reports.of(original, kind, feedback, ownMessage(Message.builder()), now());
        send(work, report, original.get(Field.REPLY_TO_Q, ""), original.get(Field.REPLY_TO_Q_MGR, ""));
    }

    /** Gives a message of the queue manager's own its id and origin. */
    MessageBuilder ownMessage(MessageBuilder builder) {
        String name = engine.catalog.queueManager().name();
        return builder.msgId(new Ids(name).numbered(engine.host.uniqueNumber()))
                .set(Field.PUT_APPL_TYPE, MQAT_QMGR)
                .set(Field.PUT_APPL_NAME, name);
    }

    /** Adds the confirmations of delivery that the work's gets ask for. */
    void confirmDeliveries(UnitOfWork work) {
        for (int i = 0; i < work.gets.size(); i++) {
            Message got = work.gets.get(i).message;
            if (got != null && !work.gets.get(i).queue.settings.transmits()) report(work, got, MQRO_COD, MQFB_COD);
        }
    }

    void send(UnitOfWork work, Message message, String name, String queueManager) {
        boolean here = queueManager.isEmpty()
                || queueManager.equals(engine.catalog.queueManager().name());
        LocalQueue queue = here ? reachable(name) : null;
        Outcome refusal = queue == null ? Outcome.OK : PutRules.checkQueue(queue, optionsFor(message), message);
        if (refusal.failed()) deadLetter(work, message, name, refusal.reason());
        else if (queue == null) leavePending(work, message, name, queueManager);
        else add(work, queue, message);
    }

    /** Whether STRMQOS(MUSTDUP) stands in the way of a put. */
    Outcome checkStream(LocalQueue queue, Message message) {
        String name = queue.settings.streamQueue();
        LocalQueue stream = name.isEmpty() ? null : reachable(name);
        return stream == null || !queue.settings.definition().is("STRMQOS", "MUSTDUP")
                ? Outcome.OK
                : PutRules.checkQueue(stream, 0, message);
    }

    /** Adds the copy for the queue's STREAMQ. A copy asks for no reports, and is not copied again. */
    void stream(UnitOfWork work, LocalQueue queue, Message message) {
        String name = queue.settings.streamQueue();
        if (name.isEmpty() || name.equals(queue.name())) return;
        boolean must = queue.settings.definition().is("STRMQOS", "MUSTDUP");
        send(work, message.toBuilder().report(must ? 0 : MQRO_DISCARD_MSG).build(), name, "");
    }

    /** Unless the message asks to be discarded instead. */
    void deadLetter(UnitOfWork work, Message message, String destination, Reason why) {
        report(work, message, MQRO_EXCEPTION, why.code());
        if ((message.report() & MQRO_DISCARD_MSG) != 0) return;
        Definition queueManager = engine.catalog.queueManager();
        Message dead = DeadLetterHeader.of(
                        message, why.code(), destination, queueManager.name(), queueManager.name(), now())
                .addTo(message);
        // A structure has no DEADQ; each member has its own.
        LocalQueue queue = engine.catalog.shared ? null : reachable(queueManager.get(Attribute.DEADQ));
        if (queue != null && !PutRules.checkQueue(queue, 0, dead).failed()) add(work, queue, dead);
        else leavePending(work, dead, "", "");
    }

    /** A report may go with a temporary queue, since whoever asked for it has then gone too. */
    static int optionsFor(Message message) {
        return message.get(Field.MSG_TYPE, MQMT_DATAGRAM) == MQMT_REPORT ? Verbs.EVEN_IF_TEMPORARY : 0;
    }

    /** Tells the host of the pending queue's messages, soon and then for as long as there are any. */
    void watch() {
        remindIn(0);
    }

    private void remindIn(long millis) {
        Schedule schedule = engine.context.schedule();
        LocalQueue pending = engine.catalog.pending;
        if (reminder != null) schedule.cancel(reminder);
        reminder = pending.depth() + pending.uncommittedGets == 0
                ? null
                : schedule.after(millis, () -> {
                    if (!pending.available.isEmpty())
                        engine.withAgents(agents -> agents.deliverPending(pending.name()));
                    remindIn(REMINDER_MILLIS);
                });
    }

    private @Nullable LocalQueue reachable(String name) {
        LocalQueue queue = engine.catalog.queue(name);
        return queue == null || queue.openers.barred ? null : queue;
    }

    private void leavePending(UnitOfWork work, Message message, String queue, String queueManager) {
        add(work, engine.catalog.pending, pending(message, queue, queueManager));
    }

    static Message pending(Message message, String queue, String queueManager) {
        return message.toBuilder()
                .set(Field.PENDING_Q, queue)
                .set(Field.PENDING_Q_MGR, queueManager)
                .build();
    }

    private static void add(UnitOfWork work, LocalQueue queue, Message message) {
        work.add(PutRules.file(queue, message));
        work.uncounted++;
    }

    private long now() {
        return engine.context.schedule().wallMillis();
    }
}
