package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;

/** Who has a queue open, and who else may. */
final class Openers {
    static final int INPUT = MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE;

    private static final int USES = INPUT | MQOO_BROWSE | MQOO_OUTPUT;

    private final LocalQueue queue;
    private int handles;
    private int inputs;
    private int outputs;
    private boolean exclusive;
    private boolean everExclusive;
    private boolean promised;

    /** Set while the queue is being cleared or deleted. */
    boolean barred;

    Openers(LocalQueue queue) {
        this.queue = queue;
    }

    int inputs() {
        return inputs;
    }

    int outputs() {
        return outputs;
    }

    int handles() {
        return handles;
    }

    Outcome open(int options) {
        if (!isValid(options)) {
            return Reason.OPTIONS_ERROR.because(
                    "open options " + options + " for " + queue.name() + "; give output, browse, or one kind of input");
        }
        if (barred) return Reason.OBJECT_IN_USE.because(queue.name() + " is being cleared or deleted; try again");
        if ((options & INPUT) != 0) {
            boolean alone = isExclusive(options);
            if (exclusive || (alone && inputs > 0)) {
                return Reason.OBJECT_IN_USE.because(queue.name() + " is already open for "
                        + (exclusive ? "exclusive " : "") + "input; wait until that handle is closed");
            }
            exclusive = alone;
            everExclusive |= alone;
            inputs++;
        }
        if ((options & MQOO_OUTPUT) != 0) outputs++;
        handles++;
        return Outcome.OK;
    }

    void close(int options) {
        if ((options & INPUT) != 0) {
            inputs--;
            exclusive = false;
        }
        if ((options & MQOO_OUTPUT) != 0) outputs--;
        handles--;
    }

    /** Whether a client may be told to open this queue again without waiting: not once input has been exclusive. */
    boolean promise() {
        boolean repeatable = !everExclusive && !isExclusive(MQOO_INPUT_AS_Q_DEF);
        promised |= repeatable;
        return repeatable;
    }

    boolean isExclusive() {
        return exclusive;
    }

    /** Returns whether clients had been promised anything. */
    boolean withdrawPromise() {
        boolean was = promised;
        promised = false;
        return was;
    }

    boolean isFree(int options) {
        return isValid(options) && ((options & INPUT) == 0 || !isExclusive(options));
    }

    private static boolean isValid(int options) {
        return (options & USES) != 0
                && (options & ~(USES | MQOO_FAIL_IF_QUIESCING)) == 0
                && Integer.bitCount(options & INPUT) <= 1;
    }

    private boolean isExclusive(int options) {
        return (options & MQOO_INPUT_EXCLUSIVE) != 0
                || !queue.settings.shareable()
                || ((options & MQOO_INPUT_AS_Q_DEF) != 0 && queue.settings.defaultExclusive());
    }
}
