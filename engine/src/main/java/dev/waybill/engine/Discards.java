package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQFB_EXPIRATION;
import static dev.waybill.protocol.Mqi.MQRO_EXPIRATION;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Ends messages that no application has consumed: those that expired, and those that were backed out too often. */
final class Discards {
    private static final int BATCH_BYTES = 4 << 20;

    private final Engine engine;

    Discards(Engine engine) {
        this.engine = engine;
    }

    /** In a later turn, since a message can be found expired in the middle of a get. */
    void expired(List<Claim> claims) {
        for (Claim claim : claims) claim.queue.uncommittedGets++;
        engine.context
                .schedule()
                .nextTurn(() -> Claim.load(
                        claims,
                        true,
                        () -> inBatches(
                                claims,
                                claim -> claim.message != null && Reports.wantsData(claim.message, MQRO_EXPIRATION),
                                (work, claim) -> {
                                    work.gets.add(claim);
                                    if (claim.message != null)
                                        engine.forwarding.report(work, claim.message, MQRO_EXPIRATION, MQFB_EXPIRATION);
                                },
                                () -> {})));
    }

    /** Moves each to its queue's BOQNAME, or else to the dead-letter queue. They are still counted as uncommitted gets. */
    void requeue(List<Claim> poisoned, Runnable then) {
        inBatches(poisoned, claim -> true, this::requeue, then);
    }

    private void requeue(UnitOfWork work, Claim claim) {
        LocalQueue queue = claim.queue;
        Message message = claim.whole();
        if (message == null) {
            // It is damaged, and the next get will say so.
            queue.uncommittedGets--;
            queue.dispatcher.release(List.of(claim));
            return;
        }
        work.gets.add(claim);
        String backoutQueue = queue.settings.definition().get(Attribute.BOQNAME);
        Agents agents = engine.host.agents();
        Definition alias = agents == null ? null : agents.objects.find(ObjectType.QALIAS, backoutQueue);
        if (backoutQueue.isEmpty()
                || backoutQueue.equals(queue.name())
                || (alias != null && alias.is(Attribute.TARGET, queue.name())))
            engine.forwarding.deadLetter(work, message, queue.name(), Reason.BACKOUT_THRESHOLD_REACHED);
        else engine.forwarding.send(work, message, backoutQueue, "");
    }

    /** A unit of work for each few megabytes, so that the bodies never fill memory. */
    private void inBatches(
            List<Claim> claims, Predicate<Claim> needsBody, BiConsumer<UnitOfWork, Claim> end, Runnable then) {
        int count = 0;
        for (long bytes = 0; count < claims.size() && bytes < BATCH_BYTES; count++)
            bytes += needsBody.test(claims.get(count)) ? claims.get(count).length : 0;
        List<Claim> batch = claims.subList(0, count);
        List<Claim> rest = claims.subList(count, claims.size());
        Claim.load(
                batch.stream()
                        .filter(claim -> claim.whole() == null && needsBody.test(claim))
                        .toList(),
                false,
                () -> {
                    UnitOfWork work = new UnitOfWork();
                    batch.forEach(claim -> end.accept(work, claim));
                    work.gets.forEach(claim -> claim.message = null);
                    Runnable next =
                            () -> engine.context.schedule().nextTurn(() -> inBatches(rest, needsBody, end, then));
                    engine.syncpoint.commit(work, null, Commit.Role.WHOLE, rest.isEmpty() ? then : next);
                });
    }
}
