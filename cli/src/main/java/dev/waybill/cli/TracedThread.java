package dev.waybill.cli;

import dev.waybill.client.TracedCall;
import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread of a trace: all its time, and the part of it that bears on how fast its messages moved. */
final class TracedThread {
    private static final Set<Verb> COMPLETIONS = Set.of(Verb.COMMIT, Verb.BACKOUT, Verb.ACKNOWLEDGE, Verb.CONFIRM);

    final String application;
    final String name;
    final TraceTimes all = new TraceTimes();

    /** From its first message to its last, or to the commit of that. Starting up and shutting down say nothing. */
    final TraceTimes active = new TraceTimes();

    long messages;

    private TraceTimes sinceLastMessage = new TraceTimes();
    private @Nullable TracedCall previous;
    private boolean uncommitted;

    TracedThread(String application, String name) {
        this.application = application;
        this.name = name;
    }

    /** Returns the time in the application since the call before. */
    long add(TracedCall call) {
        long gap = previous == null ? 0 : addGap(previous, call);
        previous = call;
        all.add(call);
        boolean carries = call.moved() || call.verb() == Verb.CONFIRM;
        if (carries && messages++ == 0) sinceLastMessage = new TraceTimes();
        sinceLastMessage.add(call);
        boolean completes = uncommitted && COMPLETIONS.contains(call.verb());
        if (carries || completes) {
            active.add(sinceLastMessage);
            sinceLastMessage = new TraceTimes();
            uncommitted = !completes;
        }
        return gap;
    }

    /** Whether it spent most of its time with nothing to do. */
    boolean isIdle() {
        return 2 * active.in(Part.MESSAGE) > active.total();
    }

    private long addGap(TracedCall before, TracedCall call) {
        long nanos = Math.max(0, call.startNanos() - before.startNanos() - before.elapsedNanos());
        TraceTimes.Gap gap = new TraceTimes.Gap(before.verb(), call.verb());
        all.add(gap, nanos);
        // A pause between a get that found nothing and the next is a poller's way to wait.
        boolean polling = !before.moved()
                && before.verb() == call.verb()
                && (call.verb() == Verb.GET || call.verb() == Verb.BROWSE);
        if (polling)
            sinceLastMessage.add(call.verb(), before.nanosIn(Part.REPLY) > 0 ? Part.REPLY : Part.MESSAGE, nanos);
        else sinceLastMessage.add(gap, nanos);
        return nanos;
    }
}
