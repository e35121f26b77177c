package dev.waybill.engine;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Ids;
import java.util.function.Consumer;

/** What an engine needs from the queue manager around it. */
public interface Host {
    /** Tells every client to wait for the answer the next time that it opens this queue. */
    void forget(String queue);

    /** Must find out, in a later event, what the decider says of a branch, and tell {@link Engine#settle}. */
    default void inDoubt(Standing branch, String decider) {
        throw new IllegalStateException("a unit of work awaits structure " + decider + ", and there is no group");
    }

    /** Must have the messages on this queue delivered, as {@link Agents#deliverPending} does. It is called again while any remain. */
    void pending(String queue);

    /** A number that no queue manager has used. */
    default long uniqueNumber() {
        return Ids.uniqueNumber();
    }

    void command(String mqsc, Consumer<CommandResult> answer);
}
