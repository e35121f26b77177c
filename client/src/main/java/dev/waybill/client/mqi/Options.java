package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;

/** Checks a verb's option bits. */
final class Options {
    private Options() {}

    /** Of each set of {@code choices}, one at most may be given. */
    static void check(String verb, int given, int known, int... choices) throws MqException {
        if ((given & ~known) != 0)
            throw new MqException(Reason.OPTIONS_ERROR.because(
                    verb + " options " + (given & ~known) + " are unknown, or not supported here; leave them out"));
        for (int choice : choices) {
            if (Integer.bitCount(given & choice) > 1)
                throw new MqException(Reason.OPTIONS_ERROR.because(
                        verb + " options " + (given & choice) + " contradict each other; give one"));
        }
    }
}
