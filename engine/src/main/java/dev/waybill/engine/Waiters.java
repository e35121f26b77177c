package dev.waybill.engine;

import dev.waybill.protocol.Message;
import dev.waybill.selector.IndexKey;
import dev.waybill.selector.Plan;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The gets that wait on one queue, filed by the keys that indexes use, so that a message finds its waiter without
 * trying the others. The idle waiter that has waited longest wins. Failing one, the latest with room to read ahead does, since its client is being written to anyway.
 */
final class Waiters {
    private static final long BUSY = 1L << 62;

    private final Line unselective = new Line(null, 0);
    private final Line scanning = new Line(null, 0);
    private final List<Keyed> keyed = new ArrayList<>();
    private long ticket;
    private int size;

    int size() {
        return size;
    }

    /** Returns what {@link #remove} needs. */
    Place add(Getter getter, boolean idle) {
        ticket++;
        Place first = new Place(getter, idle ? ticket : Long.MAX_VALUE - ticket);
        Search search = getter.search;
        if (search == null) unselective.add(first.another(0, 0));
        else file(search.selector.plan(), first);
        size++;
        return first;
    }

    void remove(Place first) {
        for (Place place = first.sibling; place != null; place = place.sibling) place.leave();
        size--;
    }

    /** @param header null if only a waiter with no selector is wanted */
    @Nullable
    Getter choose(@Nullable Message header) {
        Place best = unselective.first();
        if (header != null) {
            for (int i = 0; i < keyed.size(); i++) {
                Keyed lines = keyed.get(i);
                long key = lines.index.keyOf(header);
                if (key == IndexKey.NONE) continue;
                Line point = lines.points.get(key);
                if (point != null) best = point.better(best, key, header);
                best = lines.ranges.better(best, key, header);
            }
            best = scanning.better(best, 0, header);
        }
        return best == null ? null : best.getter;
    }

    private void file(Plan plan, Place first) {
        switch (plan) {
            case Plan.Lookup lookup -> {
                Keyed lines = linesOf(lookup.index());
                if (lines == null) {
                    lines = new Keyed(lookup.index());
                    keyed.add(lines);
                }
                lines.lineFor(lookup).add(first.another(lookup.low(), lookup.high()));
            }
            case Plan.AnyOf any -> {
                for (Plan branch : any.branches()) file(branch, first);
            }
            case Plan.AllOf every -> {
                Plan quietest = every.branches().get(0);
                for (Plan branch : every.branches()) {
                    if (crowd(branch) < crowd(quietest)) quietest = branch;
                }
                file(quietest, first);
            }
            default -> scanning.add(first.another(0, 0));
        }
    }

    /** How many waiters a message would have to try if one more were filed under this plan. */
    private int crowd(Plan plan) {
        if (plan instanceof Plan.AnyOf any)
            return any.branches().stream().mapToInt(this::crowd).sum();
        if (plan instanceof Plan.AllOf every) return crowd(every.branches().get(0));
        if (!(plan instanceof Plan.Lookup lookup)) return scanning.size + 1;
        Keyed lines = linesOf(lookup.index());
        if (lines == null) return 1;
        Line line = lookup.low() == lookup.high() ? lines.points.get(lookup.low()) : lines.ranges;
        return line == null ? 1 : line.size + 1;
    }

    private @Nullable Keyed linesOf(IndexKey index) {
        for (int i = 0; i < keyed.size(); i++) {
            if (keyed.get(i).index.equals(index)) return keyed.get(i);
        }
        return null;
    }

    /** The waiters that look for something in one index. */
    private final class Keyed {
        final IndexKey index;
        final Long2ObjectOpenHashMap<Line> points = new Long2ObjectOpenHashMap<>(2);
        final Line ranges = new Line(this, IndexKey.NONE);

        Keyed(IndexKey index) {
            this.index = index;
        }

        Line lineFor(Plan.Lookup lookup) {
            if (lookup.low() != lookup.high()) return ranges;
            return points.computeIfAbsent(lookup.low(), (long key) -> new Line(this, key));
        }

        void emptied(long key) {
            points.remove(key);
            if (points.isEmpty() && ranges.size == 0) keyed.remove(this);
        }
    }

    /** Places in order of rank: the idle, then from {@code firstBusy} the busy. */
    private static final class Line {
        private final @Nullable Keyed owner;
        private final long key;
        private @Nullable Place head;
        private @Nullable Place tail;
        private @Nullable Place firstBusy;
        int size;

        Line(@Nullable Keyed owner, long key) {
            this.owner = owner;
            this.key = key;
        }

        @Nullable
        Place first() {
            return head;
        }

        void add(Place place) {
            Place next = firstBusy;
            link(next == null ? tail : next.previous, place);
            link(place, next);
            if (place.rank >= BUSY) firstBusy = place;
            place.line = this;
            size++;
        }

        void remove(Place place) {
            if (place == firstBusy) firstBusy = place.next;
            link(place.previous, place.next);
            if (--size == 0 && owner != null) owner.emptied(key);
        }

        /** The first here that wants the message, if it outranks the best so far; else that one. */
        @Nullable
        Place better(@Nullable Place best, long key, Message header) {
            for (Place place = head; place != null && (best == null || place.rank < best.rank); place = place.next) {
                Search search = place.getter.search;
                if (key >= place.low && key <= place.high && search != null && search.examine(header)) return place;
            }
            return best;
        }

        private void link(@Nullable Place before, @Nullable Place after) {
            if (before == null) head = after;
            else before.next = after;
            if (after == null) tail = before;
            else after.previous = before;
        }
    }

    /** A waiter's place in one line. Its places in other lines are its siblings. */
    static final class Place {
        private final Getter getter;
        private final long rank;
        private long low;
        private long high;
        private @Nullable Line line;
        private @Nullable Place previous;
        private @Nullable Place next;
        private @Nullable Place sibling;

        private Place(Getter getter, long rank) {
            this.getter = getter;
            this.rank = rank;
        }

        boolean isIdle() {
            return rank < BUSY;
        }

        private Place another(long low, long high) {
            Place place = new Place(getter, rank);
            place.low = low;
            place.high = high;
            place.sibling = sibling;
            sibling = place;
            return place;
        }

        private void leave() {
            if (line != null) line.remove(this);
        }
    }
}
