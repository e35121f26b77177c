package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQFB_COA;
import static dev.waybill.protocol.Mqi.MQRO_COA;

import dev.waybill.engine.UnitOfWork.Put;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns a publication into puts to the queues of the subscriptions that want it. */
final class Publisher {
    /** Puts can share a stored message only if they would give it the same position. */
    private static final Comparator<Put> SHARING_ORDER = (a, b) -> a.persistent != b.persistent
            ? Boolean.compare(a.persistent, b.persistent)
            : a.priority != b.priority ? a.priority - b.priority : Integer.compare(a.queue.id, b.queue.id);

    private Publisher() {}

    /** Adds all of them to the work, or none. A subscription that is not durable misses what its queue refuses. */
    static Outcome stage(Engine engine, UnitOfWork work, String topic, String publisher, boolean retain, Message sent) {
        Message message = topic.equals(sent.get(Field.TOPIC)) && sent.get(Field.RETAINED) == null
                ? sent
                : sent.toBuilder()
                        .set(Field.TOPIC, topic)
                        .without(Field.RETAINED)
                        .build();
        PutRules.accept(message, engine.context.schedule().wallMillis(), 0, true);
        Outcome room = retain ? engine.retained.roomFor(topic, message) : Outcome.OK;
        if (room.failed()) return room;
        List<Put> puts = new ArrayList<>();
        for (Subscription subscription : engine.subscriptions.wanting(topic, message, publisher)) {
            LocalQueue queue = subscription.queue;
            Outcome refusal = queue.openers.barred
                    ? Reason.OBJECT_IN_USE.because(queue.name() + " is being cleared; try again")
                    : PutRules.checkQueue(queue, Verbs.EVEN_IF_TEMPORARY, message);
            if (refusal.failed() && subscription.durable)
                return refusal.reason().because("for subscription " + subscription.name() + ", " + refusal.detail());
            if (refusal.failed()) continue;
            puts.add(PutRules.file(queue, message));
            subscription.publications++;
        }
        add(work, puts);
        if (retain) work.retained.add(message);
        for (int i = 0; i < puts.size(); i++) engine.forwarding.report(work, message, MQRO_COA, MQFB_COA);
        return Outcome.OK;
    }

    private static void add(UnitOfWork work, List<Put> puts) {
        puts.sort(SHARING_ORDER);
        List<Put> repeats = new ArrayList<>(0);
        Put previous = null;
        for (Put put : puts) {
            if (previous != null && previous.queue == put.queue) {
                repeats.add(put);
                continue;
            }
            put.isCopy = previous != null
                    && previous.persistent == put.persistent
                    && previous.priority == put.priority
                    && previous.message == put.message;
            work.add(put);
            previous = put;
        }
        // A queue that several subscriptions deliver to needs a position for each copy.
        repeats.forEach(work::add);
        work.uncounted += Math.max(0, puts.size() - 1);
    }
}
