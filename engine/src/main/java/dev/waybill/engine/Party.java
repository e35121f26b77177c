package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;

/** A conversation as a front door holds it. */
public interface Party extends Verbs {
    /** Has no more messages handed to it. */
    void stopWaiting();

    /** The client has gone without ending the conversation. Work that was already submitted still commits. */
    void lost();

    /** Follows a false {@link Answers#hasRoom}. */
    void roomAgain();

    /** Whether ending it now would back something out, or lose an answer. */
    boolean isInUnitOfWork();

    /** While true, give it no more verbs. {@link Answers#emptied} follows. */
    default boolean isFull() {
        return false;
    }

    /** Runs verbs with every authority, and outside accounting. Only a conversation that {@link Agents} began has this. */
    default void asQueueManager(Consumer<Verbs> verbs) {
        throw new UnsupportedOperationException();
    }
}
