package dev.waybill.engine;

import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;

/**
 * Keeps all clients' handles within their share of memory, which MAXHANDS cannot do for many conversations or long
 * selectors. The last quarter is kept for applications that hold little, so one that leaks shuts out only itself.
 */
final class HandleBudget {
    /** What a temporary queue or a subscription adds to its handle. */
    static final int QUEUE_BYTES = 4096;

    private static final int HANDLE_BYTES = 512;

    /** A name may be kept twice, since a refusal repeats it. */
    private static final int NAME_CHARACTER_BYTES = 4;

    /** With its parsed form and its plan. */
    private static final int SELECTOR_CHARACTER_BYTES = 32;

    private final long limit;
    private final Object2LongOpenHashMap<Caller> held = new Object2LongOpenHashMap<>();
    private long total;

    HandleBudget(long limit) {
        this.limit = limit;
    }

    static int bytesFor(String name, String selector) {
        return HANDLE_BYTES + NAME_CHARACTER_BYTES * name.length() + SELECTOR_CHARACTER_BYTES * selector.length();
    }

    /** The bytes are held even after a refusal, since the handle of an unanswered open must remember that. */
    Outcome take(Caller caller, int bytes, boolean answered) {
        long own = held.getLong(caller) + bytes;
        long ceiling = own > limit / 16 ? limit / 4 * 3 : limit;
        if (!answered && total + bytes > ceiling + limit / 8)
            throw new MalformedException("far more unanswered opens than its memory for handles allows");
        held.put(caller, own);
        total += bytes;
        return total <= ceiling
                ? Outcome.OK
                : Reason.HANDLE_NOT_AVAILABLE.because("open handles have reached their limit of " + ceiling
                        + " bytes; close some, or give the queue manager a larger heap");
    }

    void release(Caller caller, int bytes) {
        total -= bytes;
        if (held.addTo(caller, -bytes) == bytes) held.removeLong(caller);
    }
}
