package dev.waybill.client;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import org.jspecify.annotations.Nullable;

/** What the application believes to be in its unit of work, which after a lost connection the queue manager does not. */
final class Work {
    private boolean anyGets;
    private boolean anyPuts;
    private boolean anyLasting;
    private boolean anyShared;
    private boolean lost;
    private @Nullable Outcome spoiled;

    void put(Message message, boolean shared) {
        anyPuts = true;
        add(message, shared);
    }

    void got(Message message, boolean shared) {
        anyGets = true;
        add(message, shared);
    }

    private void add(Message message, boolean shared) {
        anyShared |= shared;
        anyLasting |= message.persistence() != Persistence.NOT_PERSISTENT;
    }

    void cutOff() {
        lost |= !isEmpty();
    }

    boolean isEmpty() {
        return !anyGets && !anyPuts;
    }

    boolean hasGets() {
        return anyGets;
    }

    boolean isShared() {
        return anyShared;
    }

    boolean hasPuts() {
        return anyPuts;
    }

    boolean isAllTransitory() {
        return !anyLasting;
    }

    /** Whether some of it was backed out, so that the rest must be too. */
    boolean isLost() {
        return lost;
    }

    void spoil(Outcome why) {
        cutOff();
        if (lost) spoiled = Reason.BACKED_OUT.because("a call failed part way through its messages: " + why);
    }

    /** Why it is lost, if that is not the connection. */
    @Nullable
    Outcome spoiled() {
        return spoiled;
    }

    void clear() {
        spoiled = null;
        anyGets = false;
        anyPuts = false;
        anyLasting = false;
        anyShared = false;
        lost = false;
    }
}
