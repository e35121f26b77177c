package dev.waybill.client;

import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import org.jspecify.annotations.Nullable;

/** Sets a traced conversation's waits against the queue manager's timings. All but {@link #hold} needs the channel's lock. */
final class Tracer {
    private final TraceFile file;
    private @Nullable Timing loan;
    private Timing unsent = Timing.NONE;

    Tracer(TraceFile file) {
        this.file = file;
    }

    Stopwatch stopwatch() {
        return file.stopwatch();
    }

    /** The wait for the lock is part of the call, and the write to the trace is not. */
    ChannelLock.Held hold(ChannelLock lock, Verb verb, String object) {
        Stopwatch stopwatch = stopwatch();
        stopwatch.start(verb, object);
        ChannelLock.Held held = lock.hold();
        return () -> {
            held.close();
            stopwatch.stop();
        };
    }

    /** Returns the time at which the wait began. What was told before then cost this thread nothing. */
    long waiting() {
        loan = null;
        unsent = Timing.NONE;
        return System.nanoTime();
    }

    void lent(Timing timing) {
        if (loan == null) loan = timing;
    }

    void layUnsent(Timing timing) {
        unsent = timing;
    }

    void waitedFor(Call call, long sinceNanos) {
        if (call.timing != null) stopwatch().waited(sinceNanos, call.timing.plus(unsent));
        // MQSC is not timed, and a get may be given up before it is answered.
        else
            stopwatch()
                    .waited(
                            sinceNanos,
                            call.result != null ? Part.ENGINE : call.isOver() ? Part.NETWORK : Part.MESSAGE);
    }

    /** A message that is read ahead comes with no timing if it was sent as soon as it arrived. */
    void waitedForMessage(long sinceNanos) {
        if (loan == null) stopwatch().waited(sinceNanos, Part.MESSAGE);
        else stopwatch().waited(sinceNanos, loan.plus(unsent));
    }
}
