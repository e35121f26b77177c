package dev.waybill.cli;

import dev.waybill.client.TracedCall.Part;
import java.util.Collection;
import java.util.List;

/**
 * Where most of a trace's time went.
 *
 * @param where {@code application}, a {@link Part}'s word, or {@code none}
 */
record TraceVerdict(String where, long percent, String text) {
    /** A thread with fewer messages than this share of the busiest one's is mostly doing something else. */
    private static final int BUSY_PERCENT = 1;

    static TraceVerdict on(Collection<TracedThread> threads) {
        long most = threads.stream().mapToLong(thread -> thread.messages).max().orElse(0);
        List<TracedThread> busy = threads.stream()
                .filter(thread -> 100 * thread.messages >= BUSY_PERCENT * most)
                .toList();
        TraceTimes times = new TraceTimes();
        busy.forEach(thread -> times.add(most == 0 ? thread.all : thread.active));
        long idle = times.in(Part.MESSAGE);
        long working = times.total() - idle;
        if (times.total() <= 0) return new TraceVerdict("none", 0, "There are no calls to judge.");
        TraceVerdict work = onWork(times, Math.max(1, working));
        if (most == 0 ? idle <= working : !busy.stream().allMatch(TracedThread::isIdle))
            return new TraceVerdict(work.where, work.percent, work.percent + "% of the time is " + work.text + ".");
        long percent = percent(idle, times.total());
        return new TraceVerdict(
                Part.MESSAGE.word(),
                percent,
                percent + "% of the time is " + phrase(Part.MESSAGE) + ", so the senders set the pace."
                        + (most == 0 ? "" : " Of the rest, " + work.percent + "% is " + work.text + "."));
    }

    private static TraceVerdict onWork(TraceTimes times, long working) {
        Part longest = Part.SENDING;
        for (Part part : Part.values()) if (part != Part.MESSAGE && times.in(part) > times.in(longest)) longest = part;
        if (times.inApplication() <= times.in(longest))
            return new TraceVerdict(
                    longest.word(),
                    percent(times.in(longest), working),
                    phrase(longest) + ", chiefly in the "
                            + times.longestIn(longest).word());
        var gap = times.gaps().get(0);
        boolean alone = percent(gap.getValue(), times.inApplication()) >= 95;
        return new TraceVerdict(
                "application",
                percent(times.inApplication(), working),
                "in the application, " + (alone ? "" : "chiefly ") + gap.getKey());
    }

    private static long percent(long part, long whole) {
        return Math.round(100.0 * part / whole);
    }

    private static String phrase(Part part) {
        return switch (part) {
            case SENDING -> "in the client, sending";
            case NETWORK -> "waiting on the network";
            case ENGINE -> "in the queue manager's engine";
            case LOG -> "in the queue manager, waiting for the log's disk";
            case GROUP -> "in the queue manager, waiting for the group";
            case MESSAGE -> "waiting for a message to arrive";
            case REPLY -> "waiting for another application to reply";
        };
    }
}
