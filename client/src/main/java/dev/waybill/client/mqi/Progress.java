package dev.waybill.client.mqi;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import org.jspecify.annotations.Nullable;

/** How far a handle's puts, gets or browses have come through a group or a segmented message. A backout takes it back. */
final class Progress {
    /**
     * A group or message that is under way.
     *
     * @param flags those of the last piece, as are the rest
     */
    record Current(Place next, int flags, boolean logical, boolean syncpoint, Persistence persistence) {
        Outcome incomplete() {
            return next.offset() > 0
                    ? Reason.INCOMPLETE_MSG.because("message " + next.sequence() + " of group " + next.group()
                            + " is under way; go on to its MQMF_LAST_SEGMENT")
                    : Reason.INCOMPLETE_GROUP.because(
                            "group " + next.group() + " is under way; go on to its MQMF_LAST_MSG_IN_GROUP");
        }

        Outcome checkSyncpoint(boolean now) {
            return now == syncpoint
                    ? Outcome.OK
                    : Reason.INCONSISTENT_UOW.because("group " + next.group() + " was begun "
                            + (syncpoint ? "under" : "outside") + " syncpoint, and must go on so");
        }
    }

    private final Unit unit;
    private @Nullable Current current;

    Progress(Unit unit) {
        this.unit = unit;
    }

    @Nullable
    Current current() {
        return current;
    }

    void advance(@Nullable Place next, Message piece, boolean logical, boolean syncpoint) {
        Current before = current;
        current =
                next == null ? null : new Current(next, Place.flagsOf(piece), logical, syncpoint, piece.persistence());
        if (syncpoint && (before != null || current != null)) unit.atBackout(this, () -> current = before);
    }

    void reset() {
        current = null;
    }

    /** The warning for a close, or a call out of logical order, that leaves unfinished what was begun in that order. */
    Reason ifLeft() {
        return current == null || !current.logical()
                ? Reason.NONE
                : current.incomplete().reason();
    }
}
