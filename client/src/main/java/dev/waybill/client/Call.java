package dev.waybill.client;

import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import java.util.ArrayDeque;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A verb that was sent, and its answer when that has come. */
final class Call {
    enum State {
        SENT,
        ANSWERED,
        /** Its answer will never come. */
        CUT_OFF
    }

    private static final Opened NOT_OPENED = new Opened(false, false);

    final int number;
    final int epoch;
    State state = State.SENT;
    Outcome outcome = Outcome.OK;
    Opened opened = NOT_OPENED;
    Map<String, String> values = Map.of();

    @Nullable
    Delivery delivery;

    /** For a browse with {@code AND_FOLLOWING}, whose deliveries do not end it. */
    @Nullable
    ArrayDeque<Delivery> page;

    @Nullable
    CommandResult result;

    /** Only while tracing. */
    @Nullable
    Timing timing;

    Call(int number, int epoch) {
        this.number = number;
        this.epoch = epoch;
    }

    boolean isOver() {
        return state != State.SENT;
    }

    boolean wasCutOff() {
        return state == State.CUT_OFF;
    }
}
