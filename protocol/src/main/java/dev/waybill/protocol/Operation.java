package dev.waybill.protocol;

import java.util.Map;

/** The verbs that are too seldom used to need a frame each. {@link OperationCodec} gives their form. */
public sealed interface Operation {
    /**
     * Opens a model queue, and so makes a dynamic one. Answered by {@link Answers#opened}.
     *
     * @param dynamicName a whole name, or the start of one and an asterisk
     */
    record OpenModel(String model, String dynamicName, int options, String selector) implements Operation {}

    /**
     * Opens a handle from which a subscription's publications are got. Answered by {@link Answers#opened}.
     *
     * @param name blank if nobody else is to find it. A named subscription with no topic only holds its name
     * @param options {@code MQSO_} bits, and {@link #SHARED}
     * @param destination the queue for the publications, or blank to have the queue manager keep one
     * @param notFrom a publisher whose publications are left out, or blank
     */
    record Subscribe(Topic topic, String name, int options, String selector, String destination, String notFrom)
            implements Operation {
        /** Lets several handles have the subscription at once, and share its publications. */
        public static final int SHARED = 1 << 30;

        /** A managed subscription that ends with its handle. */
        public static Subscribe to(Topic topic) {
            return new Subscribe(topic, "", Mqi.MQSO_CREATE, "", "", "");
        }

        public Subscribe named(String other) {
            return new Subscribe(topic, other, options, selector, destination, notFrom);
        }

        public Subscribe withOptions(int other) {
            return new Subscribe(topic, name, other, selector, destination, notFrom);
        }

        public Subscribe selecting(String other) {
            return new Subscribe(topic, name, options, other, destination, notFrom);
        }

        public Subscribe deliveringTo(String queue) {
            return new Subscribe(topic, name, options, selector, queue, notFrom);
        }

        public Subscribe exceptFrom(String publisher) {
            return new Subscribe(topic, name, options, selector, destination, publisher);
        }

        public boolean has(int anyOf) {
            return (options & anyOf) != 0;
        }
    }

    /** Ends a durable subscription that is not in use. */
    record Unsubscribe(String name) implements Operation {}

    /** Deletes the handle's dynamic queue. */
    record DeleteQueue(boolean purge) implements Operation {}

    /** Asks for the attributes of the handle's object or, with handle 0, the queue manager's. Answered by {@link Answers#inquired}. */
    record Inquire() implements Operation {}

    record SetAttributes(Map<String, String> values) implements Operation {}

    /**
     * A step in a branch of a global unit of work.
     *
     * @param xid as {@link BranchId#toString} gives it
     * @param timeoutSeconds for {@link Step#START}: how long the branch may stay unprepared, or 0 for ever
     */
    record Xa(Step step, String xid, int timeoutSeconds) implements Operation {
        public enum Step {
            START,
            JOIN,
            RESUME,
            SUSPEND,
            END,
            FAIL,
            PREPARE,
            COMMIT,
            COMMIT_ONE_PHASE,
            ROLLBACK,
            FORGET,
            /** Answered by {@link Answers#inquired}, with each branch's xid and state. */
            RECOVER,
            /** An operator's heuristic decision, as is the next. */
            FORCE_COMMIT,
            FORCE_ROLLBACK
        }
    }

    /** What only a queue manager asks of an engine. */
    sealed interface Internal extends Operation {}

    /** Makes a dynamic queue and opens it. */
    record Create(String name, Map<String, String> attributes, int options, String selector) implements Internal {}

    /** Answers a put that went no further, as the engine would have. */
    record RefusePut(int options, Outcome why) implements Internal {}

    /** Sets the unit of work aside, and starts an empty one. */
    record Shelve(long key) implements Internal {}

    /** Adds work that any conversation has shelved to this one's. If that has been lost, this one can only back out. */
    record Unshelve(long key) implements Internal {}

    /**
     * Prepares the unit of work as the part of an XA branch that holds its outcome.
     *
     * @param decides whether other engines have parts, prepared under the same call
     */
    record PrepareXa(String xid, boolean decides) implements Internal {}

    /** The part that was prepared under this call may now be settled by anyone, or must ask for its outcome. */
    record Detach(int call) implements Internal {}

    /**
     * Says that a trigger monitor has an initiation queue open. Each trigger for it is a further {@link Answers#inquired}.
     *
     * @param structure the one whose queues are meant, or blank for the private ones
     */
    record Monitor(String structure, String initiationQueue) implements Internal {}

    /** Ends such a part. */
    record Settle(long conversation, int epoch, int call, boolean commit) implements Internal {}
}
