package dev.waybill.engine;

import java.util.ArrayDeque;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/** The time as the engine was last told it, and the work that waits for a later time or a later turn. */
final class Schedule {
    /** How many messages a long job may handle before it lets other work in. */
    static final int SLICE = 2048;

    private static final long LONGEST_DELAY_MILLIS = TimeUnit.DAYS.toMillis(36_500);

    record Timer(long atNanos, long sequence, Runnable task) implements Comparable<Timer> {
        @Override
        public int compareTo(Timer other) {
            return atNanos == other.atNanos
                    ? Long.compare(sequence, other.sequence)
                    : Long.compare(atNanos, other.atNanos);
        }
    }

    private final TreeSet<Timer> timers = new TreeSet<>();
    private final ArrayDeque<Runnable> slices = new ArrayDeque<>();
    private long wallMillis;
    private long elapsedNanos;
    private long sequence;

    long wallMillis() {
        return wallMillis;
    }

    long elapsedNanos() {
        return elapsedNanos;
    }

    void setTime(long wallMillis, long elapsedNanos) {
        this.wallMillis = wallMillis;
        this.elapsedNanos = elapsedNanos;
    }

    /** Waits do not follow the wall clock, so setting it ends none early. */
    Timer after(long delayMillis, Runnable task) {
        long delayNanos = TimeUnit.MILLISECONDS.toNanos(Math.min(delayMillis, LONGEST_DELAY_MILLIS));
        Timer timer = new Timer(elapsedNanos + delayNanos, sequence++, task);
        timers.add(timer);
        return timer;
    }

    void cancel(Timer timer) {
        timers.remove(timer);
    }

    void nextTurn(Runnable slice) {
        slices.add(slice);
    }

    void runDue() {
        long known = sequence;
        while (!timers.isEmpty() && timers.first().atNanos <= elapsedNanos && timers.first().sequence < known) {
            Timer due = timers.first();
            timers.remove(due);
            due.task.run();
        }
        if (!slices.isEmpty()) slices.remove().run();
    }

    long nanosUntilDue() {
        if (!slices.isEmpty()) return 0;
        return timers.isEmpty() ? Long.MAX_VALUE : Math.max(0, timers.first().atNanos - elapsedNanos);
    }
}
