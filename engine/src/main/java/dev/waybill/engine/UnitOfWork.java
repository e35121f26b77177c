package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Removal;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Staged puts and claimed gets. None of it is logged before the commit, so a crash backs it out for free. */
final class UnitOfWork {
    static final class Put {
        final LocalQueue queue;
        final Message message;
        final int priority;

        /** Whether it is logged, which a temporary queue or NPMCLASS(HIGH) may decide against its header. */
        final boolean persistent;

        /** Whether it may share its stored message with the put before it, which is then to a queue with a lower id. */
        boolean isCopy;

        /** Given at commit. */
        long position;

        Put(LocalQueue queue, Message message, int priority) {
            this.queue = queue;
            this.message = message;
            this.priority = priority;
            this.persistent = (message.isPersistent() || queue.settings.keepsNonPersistent()) && !queue.isTemporary();
        }
    }

    final List<Put> puts = new ArrayList<>();
    final List<Claim> gets = new ArrayList<>();
    final List<Message> retained = new ArrayList<>(0);

    /** How many of its puts the application did not make itself, and so do not count toward MAXUMSGS. */
    int uncounted;

    /** A lost client's loans, and what was found for it and never sent. They can only be backed out. */
    final List<Claim> perhapsSeen = new ArrayList<>();

    final List<Claim> unseen = new ArrayList<>();

    /** The bytes of its puts that count against {@link Capacity#uncommittedBytes}. */
    long heldBytes;

    /** The first refusal that the application was not told of, after which the work can only back out. */
    Outcome refusal = Outcome.OK;

    int size() {
        return puts.size() + gets.size() + retained.size();
    }

    /** Takes over another, which is not used again. */
    void absorb(UnitOfWork other) {
        puts.addAll(other.puts);
        gets.addAll(other.gets);
        retained.addAll(other.retained);
        uncounted += other.uncounted;
        heldBytes += other.heldBytes;
        if (!refusal.failed()) refusal = other.refusal;
    }

    /** A subscription or a temporary queue can end while a put to it is uncommitted. */
    void dropPutsToDeletedQueues() {
        int kept = 0;
        for (int i = 0; i < puts.size(); i++) {
            Put put = puts.get(i);
            if (!put.queue.deleted) {
                puts.set(kept++, put);
                continue;
            }
            put.queue.stagedPuts--;
            if (i + 1 < puts.size()) puts.get(i + 1).isCopy &= put.isCopy;
        }
        if (kept < puts.size()) puts.subList(kept, puts.size()).clear();
    }

    /** Where the puts end that share the stored message of this one. */
    int endOfCopies(int first) {
        int end = first + 1;
        while (end < puts.size() && puts.get(end).isCopy) end++;
        return end;
    }

    Arrival arrival(int first, int end, long position) {
        Message message = puts.get(first).message;
        if (end == first + 1) return new Arrival(puts.get(first).queue.id, position, message);
        int[] holders = new int[end - first];
        for (int i = first; i < end; i++) holders[i - first] = puts.get(i).queue.id;
        return new Arrival(Arrival.PUBLICATION, position, message, holders);
    }

    void addRetainedTo(List<Arrival> arrivals) {
        for (int i = 0; i < retained.size(); i++) arrivals.add(new Arrival(Arrival.RETAINED, 0, retained.get(i)));
    }

    List<Removal> persistentRemovals() {
        List<Removal> removals = new ArrayList<>();
        for (Claim got : gets) {
            if (got.isPersistent()) removals.add(new Removal(got.queue.id, got.position));
        }
        return removals;
    }

    void add(Put put) {
        puts.add(put);
        put.queue.stagedPuts++;
        put.queue.performance.put();
    }

    void add(Claim got) {
        gets.add(got);
        got.queue.uncommittedGets++;
        got.queue.performance.got();
    }

    void addPerhapsSeen(Claim loan) {
        perhapsSeen.add(loan);
        loan.queue.uncommittedGets++;
    }

    void addUnseen(Claim found) {
        unseen.add(found);
        found.queue.uncommittedGets++;
    }
}
