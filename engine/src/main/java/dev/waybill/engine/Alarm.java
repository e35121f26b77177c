package dev.waybill.engine;

import org.jspecify.annotations.Nullable;

/** One timer for a time of day that keeps being brought forward, as that of a queue's next expiry is. */
final class Alarm {
    static final long NEVER = Long.MAX_VALUE;

    private final LocalQueue queue;
    private final Runnable task;
    private Schedule.@Nullable Timer timer;
    private long atMillis = NEVER;

    /** The task does not run while the queue is being cleared or deleted. */
    Alarm(LocalQueue queue, Runnable task) {
        this.queue = queue;
        this.task = task;
    }

    void noLaterThan(long millis) {
        if (millis < atMillis) set(millis);
    }

    void set(long millis) {
        Schedule schedule = queue.context.schedule();
        if (timer != null) schedule.cancel(timer);
        atMillis = millis;
        long delayMillis = Math.max(queue.openers.barred ? 1 : 0, millis - schedule.wallMillis());
        timer = millis == NEVER ? null : schedule.after(delayMillis, this::ring);
    }

    private void ring() {
        if (queue.openers.barred) set(atMillis);
        else task.run();
    }
}
