package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCC_OK;
import static dev.waybill.protocol.Mqi.MQCC_WARNING;

import dev.waybill.protocol.Reason;

/** What a get gave. A failure is thrown, so the reason here is none or a warning. */
public final class Got {
    private final byte[] data;
    private final Reason reason;

    Got(byte[] data, Reason reason) {
        this.data = data;
        this.reason = reason;
    }

    /** All of the message's data, even if the caller's buffer took less. */
    public byte[] data() {
        return data;
    }

    public int dataLength() {
        return data.length;
    }

    public Reason reason() {
        return reason;
    }

    public int compCode() {
        return reason == Reason.NONE ? MQCC_OK : MQCC_WARNING;
    }
}
