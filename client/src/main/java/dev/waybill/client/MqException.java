package dev.waybill.client;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;

/** A verb failed. The message gives the reason's number and name, what was involved, and what to do. */
public final class MqException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Reason reason;
    private final String detail;

    public MqException(Outcome outcome) {
        super(outcome.toString());
        this.reason = outcome.reason();
        this.detail = outcome.detail();
    }

    public Reason reason() {
        return reason;
    }

    public Outcome outcome() {
        return reason.because(detail);
    }

    static void check(Outcome outcome) throws MqException {
        if (outcome.failed()) throw new MqException(outcome);
    }
}
