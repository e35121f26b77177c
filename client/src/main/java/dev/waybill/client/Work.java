package dev.waybill.client;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Persistence;

/** What the application believes to be in its unit of work, which after a lost connection the queue manager does not. */
final class Work {
    private boolean any;
    private boolean anyPuts;
    private boolean anyLasting;
    private boolean lost;

    void put(Message message) {
        got(message);
        anyPuts = true;
    }

    void got(Message message) {
        any = true;
        anyLasting |= message.persistence() != Persistence.NOT_PERSISTENT;
    }

    void cutOff() {
        lost |= any;
    }

    boolean isEmpty() {
        return !any;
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

    void clear() {
        any = false;
        anyPuts = false;
        anyLasting = false;
        lost = false;
    }
}
