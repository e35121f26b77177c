package dev.waybill.protocol;

import java.util.Map;

/** All that a queue manager says to one conversation. */
public interface Answers {
    void done(int call, Outcome outcome);

    void opened(int call, Opened opened);

    void inquired(int call, Map<String, String> values);

    void delivered(int call, int handle, Delivery delivery);

    /** A get has its message, and from now on waits for the log. For accounting, and not passed between members. */
    default void found(int call) {}

    /** Asks for {@link Verbs#giveBack} of the read-ahead that this call started. */
    void recalled(int call, int handle);

    void commanded(int call, CommandResult result);

    /**
     * To a client that is tracing, just before a call's answer: where its time went, in nanoseconds. A borrow has it
     * again, with no times, for each message that was only waiting for the client's own verb. Call number 0 follows
     * the answers, and says how long they lay unsent.
     */
    default void timed(int call, long engine, long log, long group, long awaitingMessage) {}

    /** False while the client has too much unread to be sent a message this long. Whoever says so must tell the engine when there is room again. */
    default boolean hasRoom(int messageBytes) {
        return true;
    }

    /** The conversation had no room for more verbs, and now has. */
    default void emptied() {}

    /** The conversation is over, as if its connection were lost, and must be given no more verbs. */
    void interrupted();
}
