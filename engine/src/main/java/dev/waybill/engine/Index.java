package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.selector.IndexKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A queue's available messages, filed under one field. It is built in slices, by one pass over their headers. */
final class Index {
    final LocalQueue queue;
    final IndexKey key;
    final IndexEntries entries;
    long usedAtNanos;

    private final List<Consumer<Outcome>> awaiting = new ArrayList<>();
    private long builtBelow;
    private boolean dropped;

    Index(LocalQueue queue, IndexKey key, IndexEntries entries) {
        this.entries = entries;
        this.queue = queue;
        this.key = key;
    }

    boolean isBuilt() {
        return builtBelow == Position.END;
    }

    /** Answers when the index is built or dropped, with a failure if a header could not be read. */
    void whenSettled(Consumer<Outcome> then) {
        awaiting.add(then);
    }

    void add(long position, Message header) {
        long value = key.keyOf(header);
        if (value == IndexKey.NONE) return;
        long before = entries.bytes();
        entries.add(position, value);
        queue.context.indexBudget().grew(entries.bytes() - before);
    }

    void remove(long position) {
        long before = entries.bytes();
        entries.forget(position);
        queue.context.indexBudget().grew(entries.bytes() - before);
    }

    long first(long lowKey, long highKey, long from) {
        long before = entries.bytes();
        long position = entries.first(lowKey, highKey, from);
        queue.context.indexBudget().grew(entries.bytes() - before);
        return position;
    }

    void drop(Outcome why) {
        if (dropped) return;
        dropped = true;
        queue.indexes.forget(this);
        queue.context.indexBudget().forget(this);
        settle(why);
    }

    void build() {
        for (int i = 0; i < Schedule.SLICE && !dropped; i++) {
            long position = queue.firstFrom(builtBelow);
            if (position == Position.END) {
                builtBelow = Position.END;
                settle(Outcome.OK);
                return;
            }
            Message message = queue.context.bodies().resident(position);
            if (message == null) {
                readFrom(position);
                return;
            }
            add(position, message);
            builtBelow = position + 1;
        }
        if (!dropped) queue.context.schedule().nextTurn(this::build);
    }

    private void readFrom(long first) {
        long[] positions = HeaderBatch.of(queue, first, Schedule.SLICE, position -> queue.firstFrom(position + 1));
        builtBelow = positions[positions.length - 1] + 1;
        queue.context.bodies().read(positions, true, read -> {
            if (read.outcome().failed()) drop(read.outcome());
            if (dropped) return;
            for (int i = 0; i < positions.length; i++) {
                if (queue.has(positions[i])) add(positions[i], read.messages().get(i));
            }
            build();
        });
    }

    private void settle(Outcome outcome) {
        // In a turn of their own, since an index can be dropped in the middle of a put.
        for (Consumer<Outcome> then : awaiting) queue.context.schedule().nextTurn(() -> then.accept(outcome));
        awaiting.clear();
    }
}
