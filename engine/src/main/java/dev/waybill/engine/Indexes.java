package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.selector.IndexKey;
import dev.waybill.selector.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue's indexes, made when a selector first wants them. Where one cannot be had, the queue is scanned instead. */
final class Indexes {
    static final int MAX_FOR_A_QUEUE = 16;

    private static final int AGREEMENT_ROUNDS = 32;

    private final LocalQueue queue;
    private final List<Index> all = new ArrayList<>();

    Indexes(LocalQueue queue) {
        this.queue = queue;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    List<String> fields() {
        return all.stream().map(index -> index.key.field()).distinct().sorted().toList();
    }

    void add(long position, @Nullable Message header) {
        // Without its header, the message would be passed over silently.
        if (header == null) dropAll();
        else for (int i = 0; i < all.size(); i++) all.get(i).add(position, header);
    }

    void remove(long position) {
        for (int i = 0; i < all.size(); i++) all.get(i).remove(position);
    }

    void dropAll() {
        while (!all.isEmpty()) all.get(0).drop(Outcome.OK);
    }

    void forget(Index index) {
        all.remove(index);
    }

    /** Starts the indexes that a plan lacks, and returns one that is still being built, if any. */
    @Nullable
    Index prepare(Plan plan) {
        if (plan instanceof Plan.Lookup lookup) {
            Index index = find(lookup.index());
            if (index == null) index = create(lookup);
            if (index == null) return null;
            index.usedAtNanos = queue.context.schedule().elapsedNanos();
            return index.isBuilt() ? null : index;
        }
        for (Plan branch : branches(plan)) {
            Index building = prepare(branch);
            if (building != null) return building;
        }
        return null;
    }

    /** An available position, from {@code from} on, with no match for the plan before it; else the end. */
    long propose(Plan plan, long from) {
        if (plan instanceof Plan.AnyOf any) {
            long first = Position.END;
            for (Plan branch : any.branches()) first = Math.min(first, propose(branch, from));
            return first;
        }
        if (plan instanceof Plan.AllOf every) return agree(every.branches(), from);
        if (plan instanceof Plan.Lookup lookup) {
            Index index = find(lookup.index());
            if (index != null && index.isBuilt()) return index.first(lookup.low(), lookup.high(), from);
        }
        return queue.firstFrom(from);
    }

    /** Each branch in turn skips to its next proposal, so the narrowest sets the pace. Rounds are bounded for slicing. */
    private long agree(List<Plan> branches, long from) {
        long position = from;
        int agreed = 0;
        for (int i = 0; agreed < branches.size() && i < AGREEMENT_ROUNDS && position != Position.END; i++) {
            long proposed = propose(branches.get(i % branches.size()), position);
            agreed = proposed == position ? agreed + 1 : 1;
            position = proposed;
        }
        return position;
    }

    private static List<Plan> branches(Plan plan) {
        if (plan instanceof Plan.AnyOf any) return any.branches();
        return plan instanceof Plan.AllOf every ? every.branches() : List.of();
    }

    private @Nullable Index find(IndexKey key) {
        for (int i = 0; i < all.size(); i++) {
            IndexKey other = all.get(i).key;
            if (other.prefixLength() == key.prefixLength() && other.field().equals(key.field())) return all.get(i);
        }
        return null;
    }

    private @Nullable Index create(Plan.Lookup lookup) {
        IndexBudget budget = queue.context.indexBudget();
        if (all.size() >= MAX_FOR_A_QUEUE && !budget.dropStalest(all)) return null;
        long depth = queue.available.size();
        boolean lean = lookup.low() == lookup.high() && !budget.couldHold(depth * KeyedPositions.ENTRY_BYTES);
        Index index = new Index(queue, lookup.index(), lean ? new LeanEntries(queue) : new KeyedPositions());
        if (!budget.admit(index, depth * (lean ? LeanEntries.ENTRY_BYTES : KeyedPositions.ENTRY_BYTES))) return null;
        all.add(index);
        index.build();
        return index;
    }
}
