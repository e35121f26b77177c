package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_WAIT;
import static dev.waybill.protocol.Mqi.MQGS_NOT_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_CORREL_ID;
import static dev.waybill.protocol.Mqi.MQMO_MATCH_MSG_ID;
import static dev.waybill.protocol.Mqi.MQSEG_INHIBITED;
import static dev.waybill.protocol.Mqi.MQSS_NOT_A_SEGMENT;

import org.jspecify.annotations.Nullable;

/** The options of a get. */
public final class MQGMO {
    public int options;

    /** In milliseconds, or MQWI_UNLIMITED. It counts only with MQGMO_WAIT. */
    public int waitInterval;

    /** A get overwrites the descriptor's ids, so one that is used again needs MQMO_NONE here, or its ids cleared. */
    public int matchOptions = MQMO_MATCH_MSG_ID | MQMO_MATCH_CORREL_ID;

    /** Receives the message's properties. */
    public @Nullable Hmsg msgHandle;

    // The get sets these three.
    public char groupStatus = MQGS_NOT_IN_GROUP;
    public char segmentStatus = MQSS_NOT_A_SEGMENT;
    public char segmentation = MQSEG_INHIBITED;

    public MQGMO() {}

    public MQGMO(int options) {
        this.options = options;
    }

    /** With MQGMO_WAIT added. */
    public MQGMO(int options, int waitInterval) {
        this.options = options | MQGMO_WAIT;
        this.waitInterval = waitInterval;
    }

    MQGMO copy() {
        MQGMO copy = new MQGMO(options);
        copy.waitInterval = waitInterval;
        copy.matchOptions = matchOptions;
        copy.msgHandle = msgHandle;
        return copy;
    }
}
