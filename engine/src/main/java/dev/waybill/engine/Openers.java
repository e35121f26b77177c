package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SAVE_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQOO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET_IDENTITY_CONTEXT;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;

/** Who has a queue open, and who else may. */
final class Openers {
    static final int INPUT = MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE;

    private static final int USES = INPUT | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE | MQOO_SET;
    private static final int OUTPUT_CONTEXT =
            MQOO_PASS_IDENTITY_CONTEXT | MQOO_PASS_ALL_CONTEXT | MQOO_SET_IDENTITY_CONTEXT | MQOO_SET_ALL_CONTEXT;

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
        if (!isValid(options)) return invalid(options, queue.name());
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
            queue.trigger.opened();
        }
        if ((options & MQOO_OUTPUT) != 0) outputs++;
        handles++;
        return Outcome.OK;
    }

    void close(int options) {
        if ((options & INPUT) != 0) {
            inputs--;
            exclusive = false;
            if (inputs == 0) queue.trigger.lastClosed();
        }
        if ((options & MQOO_OUTPUT) != 0) outputs--;
        handles--;
    }

    /** Whether a client may be told to open this queue again without waiting: not once input has been exclusive. */
    boolean promise() {
        boolean repeatable = !queue.isTemporary() && !everExclusive && !isExclusive(MQOO_INPUT_AS_Q_DEF);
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
        return isValid(options) && !queue.isTemporary() && ((options & INPUT) == 0 || !isExclusive(options));
    }

    static boolean isValid(int options) {
        int allowed = USES
                | MQOO_FAIL_IF_QUIESCING
                | ((options & INPUT) == 0 ? 0 : MQOO_SAVE_ALL_CONTEXT)
                | ((options & MQOO_OUTPUT) == 0 ? 0 : OUTPUT_CONTEXT);
        return (options & USES) != 0 && (options & ~allowed) == 0 && Integer.bitCount(options & INPUT) <= 1;
    }

    static Outcome invalid(int options, String queue) {
        return Reason.OPTIONS_ERROR.because("open options " + options + " for " + queue
                + "; give output, browse, inquire, set or one kind of input, and context only with its use");
    }

    private boolean isExclusive(int options) {
        return (options & MQOO_INPUT_EXCLUSIVE) != 0
                || !queue.settings.shareable()
                || ((options & MQOO_INPUT_AS_Q_DEF) != 0 && queue.settings.defaultExclusive());
    }
}
