package dev.waybill.protocol;

/** All that a queue manager says to one conversation. */
public interface Answers {
    void done(int call, Outcome outcome);

    /**
     * The open succeeded.
     *
     * @param repeatable whether a like open may go unanswered, until the channel is told to forget the queue
     * @param shared whether every member of the group serves the queue
     */
    void opened(int call, boolean repeatable, boolean shared);

    void delivered(int call, int handle, Delivery delivery);

    /** Asks for {@link Verbs#giveBack} of the read-ahead that this call started. */
    void recalled(int call, int handle);

    void commanded(int call, CommandResult result);

    /** False while the client has much unread. Whoever says so must tell the engine when there is room again. */
    default boolean hasRoom() {
        return true;
    }

    /** The conversation had no room for more verbs, and now has. */
    default void emptied() {}

    /** The conversation is over, as if its connection were lost, and must be given no more verbs. */
    void interrupted();
}
