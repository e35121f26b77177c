package dev.waybill.engine;

/** What an administrator can ask of the engine that has the answer, in rows of MQSC's keywords and their values. */
public enum Inquiry {
    SUBSCRIPTIONS,
    RETAINED_TOPICS,
    /** Of each of several queues, with blanks between their names, so that a group needs one round trip for all. */
    MESSAGE_AGE,
    /** Also resets them. */
    QUEUE_STATISTICS
}
