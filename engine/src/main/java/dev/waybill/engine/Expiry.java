package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Commit;
import dev.waybill.engine.LogRecord.Removal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Discards a queue's messages when their time is up, wherever they lie. One timer serves them all. */
final class Expiry {
    private static final long NEVER = Long.MAX_VALUE;

    private final LocalQueue queue;
    private final KeyedPositions times = new KeyedPositions();
    private Schedule.@Nullable Timer timer;
    private long timerAtMillis = NEVER;

    Expiry(LocalQueue queue) {
        this.queue = queue;
    }

    void add(long position, long expiresAtMillis) {
        if (expiresAtMillis == NEVER) return;
        times.add(position, expiresAtMillis);
        queue.context.memory().deepen(KeyedPositions.ENTRY_BYTES);
        if (expiresAtMillis < timerAtMillis) setTimer(expiresAtMillis);
    }

    long timeOf(long position) {
        return times.keyAt(position);
    }

    long remove(long position) {
        long time = times.remove(position);
        if (time != NEVER) queue.context.memory().deepen(-KeyedPositions.ENTRY_BYTES);
        return time;
    }

    /** Sets the timer afresh, since a replay does not know the time. */
    void start() {
        setTimer(times.leastKey());
    }

    /** Discards the message if it has expired, and says whether it had. */
    boolean discardIfDue(long position) {
        if (timeOf(position) > queue.context.schedule().wallMillis()) return false;
        List<Removal> removals = new ArrayList<>(1);
        discard(position, removals);
        submit(removals);
        return true;
    }

    private void sweep() {
        timer = null;
        List<Removal> removals = new ArrayList<>();
        long now = queue.context.schedule().wallMillis();
        for (int i = 0; i < Schedule.SLICE && !queue.openers.barred && times.leastKey() <= now; i++) {
            long time = times.leastKey();
            discard(times.first(time, time, 0), removals);
        }
        submit(removals);
        setTimer(times.leastKey());
    }

    private void setTimer(long atMillis) {
        Schedule schedule = queue.context.schedule();
        if (timer != null) schedule.cancel(timer);
        timerAtMillis = atMillis;
        long delayMillis = Math.max(queue.openers.barred ? 1 : 0, atMillis - schedule.wallMillis());
        timer = atMillis == NEVER ? null : schedule.after(delayMillis, this::sweep);
    }

    private void discard(long position, List<Removal> removals) {
        if (Position.isPersistent(position)) removals.add(new Removal(queue.id, queue.claim(position).position));
        else queue.discard(position);
    }

    private void submit(List<Removal> removals) {
        if (!removals.isEmpty())
            queue.context.pipeline().submit(new Commit(List.of(), removals, null, Commit.Role.WHOLE), false, () -> {});
    }
}
