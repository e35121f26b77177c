package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.selector.Selector;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One selector's way through one queue. Indexes propose messages and the selector has the last word. A cursor in each
 * priority's lane keeps it from examining a message twice.
 */
final class Search {
    /** The search goes on in a later event. */
    static final long PAUSED = -1;

    final Selector selector;

    /** Whether its get is among the waiters, and so is offered whatever arrives or returns. */
    boolean waiting;

    private final LocalQueue queue;
    private final long[] cursors = new long[Position.LANES];

    /** Matches behind the cursors: found by reading ahead, or released since. Some may have gone again. */
    private @Nullable PairSet behind;

    private @Nullable Consumer<Outcome> resume;
    private boolean paused;
    private int headersAtOnce = 1;
    private int examined;

    Search(LocalQueue queue, Selector selector) {
        this.queue = queue;
        this.selector = selector;
        queue.dispatcher.searches.add(this);
    }

    void close() {
        queue.dispatcher.searches.remove(this);
    }

    /**
     * Returns the first match from {@code floor} on, {@link Position#END} or {@link #PAUSED}. The caller takes the
     * match, since it is not returned again unless it is released.
     */
    long next(long floor, Consumer<Outcome> whenResumed) {
        resume = whenResumed;
        if (paused) return PAUSED;
        Index building = queue.indexes.prepare(selector.plan());
        if (building != null) {
            building.whenSettled(this::resume);
            return pause();
        }
        for (int work = 0; work < Schedule.SLICE; work++) {
            long known = firstBehind(floor);
            long position = unexamined(floor);
            if (known < position && behind != null) {
                behind.remove(known, 0);
                return known;
            }
            if (position == Position.END) return position;
            Message message = queue.context.bodies().resident(position);
            if (message == null) return readFrom(position);
            pass(position);
            if (examine(message)) return position;
        }
        queue.context.schedule().nextTurn(() -> resume(Outcome.OK));
        return pause();
    }

    boolean examine(Message header) {
        examined++;
        queue.examined++;
        return selector.matches(header);
    }

    /** How many messages were examined since this was last called. */
    int takeExamined() {
        int count = examined;
        examined = 0;
        return count;
    }

    /** Everything with a lower serial number has been offered to this search's waiter, or examined before it waited. */
    void skipBelow(long serial) {
        for (int lane = 0; lane < Position.LANES; lane++) {
            cursors[lane] = Math.max(cursors[lane], Position.inLane(lane, serial));
        }
    }

    /** A message is available again. If its header could not be read, the search must meet it and fail. */
    void released(long position, @Nullable Message header) {
        if (position >= cursors[Position.lane(position)]) return;
        if (header == null || (behind != null && behind.size() >= Schedule.SLICE)) rewindTo(position);
        else if (selector.matches(header)) remember(position);
    }

    /** Quicker than {@link #released}, but what lies after the message may be examined again. */
    void rewindTo(long position) {
        cursors[Position.lane(position)] = Math.min(cursors[Position.lane(position)], position);
    }

    private long unexamined(long floor) {
        long position = queue.indexes.propose(selector.plan(), floor);
        while (position != Position.END && position < cursors[Position.lane(position)]) {
            position = queue.indexes.propose(selector.plan(), cursors[Position.lane(position)]);
        }
        return position;
    }

    private void pass(long position) {
        cursors[Position.lane(position)] = position + 1;
    }

    private long firstBehind(long floor) {
        while (behind != null && behind.seek(floor)) {
            if (queue.has(behind.first())) return behind.first();
            behind.removeFound();
        }
        return Position.END;
    }

    private void remember(long position) {
        if (behind == null) behind = new PairSet();
        behind.add(position, 0);
    }

    private long readFrom(long first) {
        long[] positions = HeaderBatch.of(queue, first, headersAtOnce, position -> {
            pass(position);
            return unexamined(position + 1);
        });
        // A search for one message reads one header, and a long scan soon reads many at a time.
        headersAtOnce = Math.min(Schedule.SLICE, 4 * headersAtOnce);
        queue.context.bodies().read(positions, true, read -> {
            int count = read.messages().size();
            for (int i = 0; i < count; i++) {
                if (examine(read.messages().get(i))) remember(positions[i]);
            }
            for (int i = positions.length - 1; i >= count; i--) rewindTo(positions[i]);
            // What lies before a damaged message is served before the damage is reported.
            resume(count == 0 ? read.outcome() : Outcome.OK);
        });
        return pause();
    }

    private long pause() {
        paused = true;
        return PAUSED;
    }

    private void resume(Outcome outcome) {
        paused = false;
        if (resume != null) resume.accept(outcome);
    }
}
