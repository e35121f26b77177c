package dev.waybill.admin;

import dev.waybill.engine.Definition;
import dev.waybill.engine.Inquiry;
import dev.waybill.engine.Mover;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.engine.Right;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The commands that act on messages: CLEAR, MOVE and RESET QSTATS. */
final class QueueActions {
    private QueueActions() {}

    /** Blank if any will do. */
    static String takeDisposition(Parameters parameters) throws Mistake {
        String given = parameters.takeChoice("QSGDISP", "ALL", "LIVE", "QMGR", "PRIVATE", "SHARED");
        return given.equals("ALL") || given.equals("LIVE") ? "" : given.equals("PRIVATE") ? "QMGR" : given;
    }

    static Outcome checkDisposition(Definition queue, String wanted) {
        return wanted.isEmpty() || queue.is("QSGDISP", wanted)
                ? Outcome.OK
                : Reason.UNKNOWN_OBJECT_NAME.because(
                        queue.name() + " has QSGDISP(" + queue.get("QSGDISP") + "), not " + wanted);
    }

    static void clear(Job job) throws Mistake {
        String name = job.request().name();
        if (job.request().subject() == Subject.TOPICSTR) {
            var _ = job.parameters().takeChoice("CLTRTYPE", "RETAINED");
            var _ = job.parameters().takeChoice("SCOPE", "LOCAL");
            job.parameters().checkAllTaken();
            if (job.passes(job.agents().authority.checkTopic(job.caller(), name, Right.CLR)))
                job.objects().clearRetained(name, job.answering(Notice.TOPIC_STRING_CLEARED));
            return;
        }
        String disposition = takeDisposition(job.parameters());
        job.parameters().checkAllTaken();
        if (job.may(Right.CLR, ObjectType.QLOCAL, name) && exists(job, name, disposition))
            job.objects().clearQueue(name, job.answering(Notice.QUEUE_CLEARED));
    }

    static void move(Job job) throws Mistake {
        String source = job.request().name();
        Word to = job.parameters().require("TOQLOCAL");
        String target = to.value().name();
        if (target.equals(source)) throw to.mistake("a queue cannot be moved to itself");
        boolean adding = job.parameters().takeChoice("TYPE", "MOVE", "ADD").equals("ADD");
        String disposition = takeDisposition(job.parameters());
        job.parameters().checkAllTaken();
        // The messages keep their senders' identities.
        if (!job.may(Right.GET, ObjectType.QLOCAL, source)
                || !job.may(Right.SETALL, ObjectType.QLOCAL, target)
                || !job.may(Right.SETALL, ObjectType.QMGR, "")
                || !exists(job, source, disposition)
                || !exists(job, target, "")) return;
        QueueStatus from = job.objects().status(source);
        if (from.inputHandles() + from.outputHandles() + from.uncommitted() > 0)
            job.answer()
                    .accept(Results.failed(Reason.OBJECT_IN_USE.because(
                            source + " is open or has uncommitted messages; stop the applications that use it")));
        else if (!adding && job.objects().status(target).depth() > 0)
            job.answer()
                    .accept(Results.failed(
                            Reason.Q_NOT_EMPTY.because(target + " has messages; TYPE(ADD) adds to them")));
        else new Mover(job.agents(), source, target, job.answering(Notice.COMPLETED)).next();
    }

    static void resetStatistics(Job job) throws Mistake {
        Generic name = job.request().genericName();
        job.parameters().checkAllTaken();
        List<Definition> queues = ObjectDisplay.named(job, List.of(ObjectType.QLOCAL), name);
        if (queues == null) return;
        for (Definition queue : queues) {
            if (!job.may(Right.CHG, ObjectType.QLOCAL, queue.name())) return;
        }
        if (queues.isEmpty()) job.answer().accept(Results.notFound(job.objects(), ObjectType.QLOCAL, name.toString()));
        Map<String, List<Item>> answered = new TreeMap<>();
        for (Definition queue : queues) {
            job.objects().inquire(Inquiry.QUEUE_STATISTICS, queue.name(), rows -> {
                List<Item> items = new ArrayList<>(List.of(new Item("QSTATS", queue.name())));
                for (Map<String, String> row : rows)
                    items.addAll(Item.of(StatusDisplay.counted(row, row.keySet().toArray(String[]::new))));
                answered.put(queue.name(), items);
                if (answered.size() == queues.size())
                    job.answer()
                            .accept(Results.displayed(
                                    new Notice(Notice.GROUP_DETAILS.id(), "Queue statistics, now reset."),
                                    List.copyOf(answered.values())));
            });
        }
    }

    private static boolean exists(Job job, String name, String disposition) {
        Definition queue = job.existing(ObjectType.QLOCAL, name);
        return queue != null && job.passes(checkDisposition(queue, disposition));
    }
}
