package dev.waybill.engine;

import dev.waybill.protocol.Message;
import org.jspecify.annotations.Nullable;

/** What a {@link Meter} knows of a call that has not been answered. */
final class MeteredCall {
    Tally.Verb verb = Tally.Verb.OTHER;
    MeteredTarget target;
    Tally tally;
    int number;
    int handle;

    @Nullable
    Message put;

    String selector = "";
    boolean impatient;

    /** Whether it is a get, and any wait from now on is for a message. */
    boolean seeking;

    /** How long it waited before it found its message. */
    long soughtNanos;

    boolean syncpoint;
    long sinceNanos;
    long engineNanos;
    boolean timed;
    boolean waiting;
    boolean answered;

    MeteredCall(MeteredTarget target, Tally tally) {
        this.target = target;
        this.tally = tally;
    }
}
