package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Ids;
import org.jspecify.annotations.Nullable;

/** What an engine needs from the queue manager around it. */
public interface Host {
    /** Tells every client to wait for the answer the next time that it opens this queue. */
    void forget(String queue);

    /** Must find out, in a later event, what the decider says of a branch, and tell {@link Engine#settle}. */
    default void inDoubt(Standing branch, String decider) {
        throw new IllegalStateException("a unit of work awaits structure " + decider + ", and there is no group");
    }

    /** Null until the queue manager serves. */
    @Nullable
    Agents agents();

    /** A number that no queue manager has used. */
    default long uniqueNumber() {
        return Ids.uniqueNumber();
    }

    /** While true, long messages that await their clients fill so much of the heap that no more may be fetched from another member. */
    default boolean isShortOfMemory() {
        return false;
    }
}
