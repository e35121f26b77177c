package dev.waybill.protocol;

/**
 * The answer to a verb.
 *
 * @param detail names the object or limit involved, and what to do next
 */
public record Outcome(Reason reason, String detail) {
    public static final Outcome OK = new Outcome(Reason.NONE, "");

    public boolean failed() {
        return reason.isFailure();
    }

    /** What a commit answers when this refused one of its puts. */
    public Outcome backedOut() {
        return reason == Reason.BACKED_OUT
                ? this
                : Reason.BACKED_OUT.because("a put in the unit of work was refused: " + this);
    }

    @Override
    public String toString() {
        return reason.code() + " " + reason + (detail.isEmpty() ? "" : ": " + detail);
    }
}
