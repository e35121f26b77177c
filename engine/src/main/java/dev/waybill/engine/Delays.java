package dev.waybill.engine;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue's messages whose time has not come. They are in no index, so no get meets them, and one timer serves them all. */
final class Delays {
    /** A claim, and its entries in the two collections. */
    private static final int MESSAGE_BYTES = 128;

    private record Held(Claim claim, long untilMillis) {}

    private final LocalQueue queue;
    private final Alarm alarm;
    private final PairSet byTime = new PairSet();
    private final Long2ObjectOpenHashMap<Held> byPosition = new Long2ObjectOpenHashMap<>(0);

    Delays(LocalQueue queue) {
        this.queue = queue;
        this.alarm = new Alarm(queue, this::releaseDue);
    }

    int size() {
        return byTime.size();
    }

    long[] positions() {
        return byPosition.keySet().toLongArray();
    }

    /** Returns false if the message is due already. One that will expire first is held only until it can be discarded. */
    boolean hold(long position, int length, long expiresAtMillis, long dueAtMillis) {
        if (dueAtMillis <= queue.context.schedule().wallMillis()) return false;
        long untilMillis = Math.min(dueAtMillis, expiresAtMillis);
        byTime.add(untilMillis, position);
        Claim claim = new Claim(queue, position, length, expiresAtMillis);
        claim.unseen = true;
        byPosition.put(position, new Held(claim, untilMillis));
        queue.context.memory().deepen(MESSAGE_BYTES);
        alarm.noLaterThan(untilMillis);
        return true;
    }

    boolean holds(long position) {
        return !byTime.isEmpty() && byPosition.containsKey(position);
    }

    @Nullable
    Claim remove(long position) {
        Held held = byTime.isEmpty() ? null : byPosition.remove(position);
        if (held == null) return null;
        byTime.remove(held.untilMillis, position);
        queue.context.memory().deepen(-MESSAGE_BYTES);
        return held.claim;
    }

    /** A replay does not know the time, and so holds all that was ever delayed. Nobody may be getting yet. */
    void start() {
        for (Claim due : takeDue(Integer.MAX_VALUE)) queue.add(due.position, due.length, due.expiresAtMillis, null);
    }

    private void releaseDue() {
        queue.dispatcher.release(takeDue(Schedule.SLICE));
    }

    private List<Claim> takeDue(int most) {
        List<Claim> due = new ArrayList<>();
        while (due.size() < most && next() <= queue.context.schedule().wallMillis())
            due.add(Objects.requireNonNull(remove(byTime.second())));
        alarm.set(next());
        return due;
    }

    private long next() {
        return byTime.seek(Long.MIN_VALUE) ? byTime.first() : Alarm.NEVER;
    }
}
