package dev.waybill.protocol;

/**
 * All that one conversation can ask of a queue manager. Every front door translates to this.
 *
 * <p>Verbs take effect in order and never block. Each is answered through {@link Answers} under its call number, unless
 * that is {@link #NO_ANSWER}. The caller numbers its own handles, so it can use one before the open is answered.
 */
public interface Verbs {
    int NO_ANSWER = 0;

    /** The window of a borrow that reads just one message ahead, which unlike one that was waited for can be recalled. */
    int ONE_AHEAD = -1;

    /** In a group, an unanswered open adds one of these to its options, and fails if the queue is of the other kind. */
    int WAS_SHARED = 1 << 30;

    int WAS_PRIVATE = 1 << 29;

    /** An open option for a caller that means a queue which is there already, so that a model makes none. */
    int NOT_A_MODEL = 1 << 28;

    /** A put option that lets a temporary queue take a persistent message, though it will not outlast the queue. */
    int EVEN_IF_TEMPORARY = 1 << 30;

    /** An option of put1: the message is bound to no instance of a cluster's queue, whatever DEFBIND says. */
    int UNBOUND = 1 << 28;

    /** A put option for a message that has arrived once already, and so is not confirmed again. */
    int FORWARDED = 1 << 29;

    /** With MQGMO_BROWSE_NEXT alone: some of the messages that follow are delivered under the same call, which is then done. */
    int AND_FOLLOWING = 1 << 30;

    /**
     * An unanswered open that fails leaves a handle on which every verb gives that failure.
     *
     * @param selector blank for none
     */
    void open(int call, int handle, String queue, int options, String selector);

    /** Also gives back whatever the handle has borrowed. */
    void close(int call, int handle);

    /**
     * If an unanswered put fails under syncpoint, its unit of work can only back out. Outside syncpoint, the failure is
     * answered under {@link #NO_ANSWER}.
     */
    void put(int call, int handle, int options, Message message);

    void put1(int call, String queue, int options, Message message);

    /**
     * Puts a copy on the queue of each subscription that wants it, and is refused as a put is.
     *
     * @param publisher for subscriptions that leave out someone's publications; may be blank
     */
    void publish(int call, Topic topic, String publisher, int options, Message message);

    /** The handle is the one that the operation opens or concerns, if any. */
    void operate(int call, int handle, Operation operation);

    /** Answered by one delivery, or by a failure. */
    void get(int call, int handle, GetOptions options);

    /**
     * Like {@link #get}, but the message is only lent: it joins the unit of work by {@link #take}, or returns to its
     * place by {@link #giveBack}.
     *
     * @param window if above 0, deliveries go on under the same call while fewer than this many are on loan
     */
    void borrow(int call, int handle, long waitMillis, int window);

    /**
     * Moves the handle's oldest loans into the unit of work.
     *
     * @param window the new size of the read-ahead
     * @param idle whether the application has run out of messages
     */
    void take(int handle, int count, int window, boolean idle);

    /** Returns the handle's loans, those still on their way too, and ends its wait and its read-ahead. */
    void giveBack(int handle);

    /** Answered once this and all the conversation's earlier work is durable. */
    void commit(int call);

    void backout(int call);

    /** Backs out what is uncommitted and closes every handle. */
    void end(int call);

    /**
     * Asks what became of a commit, or of a put or get outside syncpoint, whose answer was lost with an earlier epoch. The answer is success if it took effect, 2003 if it did not, and 2549 if nothing persistent did and a restart has wiped out the rest.
     *
     * @param shared whether the call concerned a shared queue
     */
    void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared);

    /** Runs one MQSC command. Only the queue manager that the client is connected to does. */
    default void command(int call, String mqsc) {
        throw new MalformedException("a command from a member");
    }
}
