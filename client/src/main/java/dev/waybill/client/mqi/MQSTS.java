package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCC_FAILED;
import static dev.waybill.protocol.Mqi.MQCC_OK;
import static dev.waybill.protocol.Mqi.MQCC_WARNING;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;

/**
 * What became of the asynchronous puts since the last MQSTAT.
 *
 * @param outcome the first failure, else the first warning, else success
 * @param objectName where that put was going
 */
public record MQSTS(int putSuccessCount, int putWarningCount, int putFailureCount, Outcome outcome, String objectName) {
    static final MQSTS NONE = new MQSTS(0, 0, 0, Outcome.OK, "");

    public Reason reason() {
        return outcome.reason();
    }

    public int compCode() {
        return putFailureCount > 0 ? MQCC_FAILED : putWarningCount > 0 ? MQCC_WARNING : MQCC_OK;
    }

    MQSTS with(int puts, Outcome next, String object) {
        int code = next.failed() ? MQCC_FAILED : next.reason() == Reason.NONE ? MQCC_OK : MQCC_WARNING;
        boolean worse = code > compCode();
        return new MQSTS(
                putSuccessCount + (code == MQCC_OK ? puts : 0),
                putWarningCount + (code == MQCC_WARNING ? puts : 0),
                putFailureCount + (code == MQCC_FAILED ? puts : 0),
                worse ? next : outcome,
                worse ? object : objectName);
    }
}
