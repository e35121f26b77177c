package dev.waybill.client.mqi;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Why a callback is called.
 *
 * @param callType one of {@code MQCBCT_}
 * @param hobj null for an event of the whole connection
 */
public record MQCBC(int callType, @Nullable Hobj hobj, Outcome outcome) {
    public Reason reason() {
        return outcome.reason();
    }
}
