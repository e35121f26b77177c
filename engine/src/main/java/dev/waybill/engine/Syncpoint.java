package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Backout;
import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.engine.LogRecord.Return;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.engine.UnitOfWork.Put;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ends units of work. The persistent part of each is one record, and the rest takes effect when that is applied. */
final class Syncpoint {
    private static final Comparator<Put> BY_QUEUE_AND_POSITION = (a, b) ->
            a.queue == b.queue ? Long.compare(a.position, b.position) : Integer.compare(a.queue.id, b.queue.id);

    private final Engine engine;
    private final Context context;
    private long nextSerial;
    private long heldBytes;

    Syncpoint(Engine engine, Context context) {
        this.engine = engine;
        this.context = context;
    }

    long nextSerial() {
        return nextSerial;
    }

    void numberFrom(long serial) {
        nextSerial = Math.max(nextSerial, serial);
    }

    /** The bytes of the puts in all open units of work. */
    long heldBytes() {
        return heldBytes;
    }

    void hold(UnitOfWork work, int bytes) {
        work.heldBytes += bytes;
        heldBytes += bytes;
    }

    /** The standing is null if nobody awaits the answer. */
    void commit(UnitOfWork work, @Nullable Standing standing, Commit.Role role, Runnable then) {
        heldBytes -= work.heldBytes;
        work.dropPutsToDeletedQueues();
        List<Arrival> arrivals = new ArrayList<>();
        List<Removal> removals = work.persistentRemovals();
        boolean behindOthers = false;
        for (Put put : work.puts) behindOthers |= put.queue.submittedPuts > 0;
        // Even where no queue will keep it, a persistent message's commit must be known through a crash.
        boolean remembered = role != Commit.Role.WHOLE;
        for (int first = 0, end; first < work.puts.size(); first = end) {
            end = work.endOfCopies(first);
            Put put = work.puts.get(first);
            long position = Position.of(put.priority, nextSerial, put.persistent);
            nextSerial += 2;
            for (int i = first; i < end; i++) {
                work.puts.get(i).position = position;
                work.puts.get(i).queue.submittedPuts++;
            }
            Arrival arrival = work.arrival(first, end, position);
            if (put.persistent) arrivals.add(arrival);
            else store(arrival);
            remembered |= standing != null && put.message.isPersistent();
        }
        work.addRetainedTo(arrivals);
        Runnable complete = () -> {
            // The answer goes first, since the committer is waiting and a consumer may only be reading ahead.
            then.run();
            complete(work);
        };
        ;
        if (!arrivals.isEmpty() || !removals.isEmpty() || remembered) {
            context.pipeline()
                    .submit(
                            new Commit(arrivals, removals, standing, role),
                            standing != null || !arrivals.isEmpty() || !work.puts.isEmpty(),
                            complete);
        } else if (behindOthers) {
            // A queue's messages appear in order of serial number, so that no cursor passes a place still to be filled.
            context.pipeline().afterAll(complete);
        } else {
            complete.run();
        }
    }

    /** Gives the store a message, once however many queues have it. */
    void store(Arrival arrival) {
        context.bodies().add(arrival.queue(), arrival.position(), arrival.message());
        if (arrival.queue() == Arrival.PUBLICATION) context.publications().add(arrival.position(), arrival.holders());
    }

    /** A message that has now been backed out as often as its queue allows is moved, before {@code then} runs. */
    void backout(UnitOfWork work, Runnable then) {
        List<Claim> poisoned = work.gets.stream()
                .filter(got -> got.queue.redeliveries.isLastChance(got.position))
                .toList();
        if (!poisoned.isEmpty()) work.gets.removeAll(new HashSet<>(poisoned));
        giveBack(work, poisoned.isEmpty() ? then : () -> engine.discards.requeue(poisoned, then));
    }

    private void giveBack(UnitOfWork work, Runnable then) {
        heldBytes -= work.heldBytes;
        for (Put put : work.puts) put.queue.stagedPuts--;
        List<Return> lasting = new ArrayList<>();
        for (Claim got : work.gets) noteReturn(got, true, lasting);
        for (Claim loan : work.perhapsSeen) noteReturn(loan, false, lasting);
        Runnable release = () -> {
            Map<LocalQueue, List<Claim>> byQueue = new LinkedHashMap<>();
            for (List<Claim> claims : List.of(work.gets, work.perhapsSeen, work.unseen)) {
                for (Claim claim : claims) {
                    claim.queue.uncommittedGets--;
                    byQueue.computeIfAbsent(claim.queue, queue -> new ArrayList<>())
                            .add(claim);
                }
            }
            byQueue.forEach((queue, claims) -> queue.dispatcher.release(claims));
            then.run();
        };
        if (lasting.isEmpty()) release.run();
        else context.pipeline().submit(new Backout(lasting), true, release);
    }

    private static void noteReturn(Claim claim, boolean counted, List<Return> lasting) {
        Return returned = claim.queue.redeliveries.returning(claim.position, counted);
        if (claim.isPersistent()) lasting.add(returned);
        else claim.queue.redeliveries.apply(returned);
    }

    private void complete(UnitOfWork work) {
        for (Claim got : work.gets) {
            got.queue.uncommittedGets--;
            if (!got.isPersistent()) got.queue.discard(got.position);
        }
        List<Put> puts = work.puts;
        for (Put put : puts) {
            put.queue.stagedPuts--;
            put.queue.submittedPuts--;
            if (!put.persistent) put.queue.add(put.position, put.message);
        }
        if (puts.size() > 1) puts.sort(BY_QUEUE_AND_POSITION);
        for (int from = 0, to = 1; from < puts.size(); to++) {
            if (to < puts.size() && puts.get(to).queue == puts.get(from).queue) continue;
            puts.get(from).queue.dispatcher.arrived(to - from == puts.size() ? puts : puts.subList(from, to));
            if (puts.get(from).queue == engine.catalog.pending) engine.forwarding.watch();
            from = to;
        }
    }
}
