package dev.waybill.engine;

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

        /** Given at commit. */
        long position;

        Put(LocalQueue queue, Message message, int priority) {
            this.queue = queue;
            this.message = message;
            this.priority = priority;
        }
    }

    final List<Put> puts = new ArrayList<>();
    final List<Claim> gets = new ArrayList<>();

    /** A lost client's loans, and what was found for it and never sent. They can only be backed out. */
    final List<Claim> perhapsSeen = new ArrayList<>();

    final List<Claim> unseen = new ArrayList<>();

    /** The bytes of its puts that count against {@link Capacity#uncommittedBytes}. */
    long heldBytes;

    /** The first refusal that the application was not told of, after which the work can only back out. */
    Outcome refusal = Outcome.OK;

    int size() {
        return puts.size() + gets.size();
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
    }

    void add(Claim got) {
        gets.add(got);
        got.queue.uncommittedGets++;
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
