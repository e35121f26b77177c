package dev.waybill.protocol;

/**
 * What an open came to.
 *
 * @param repeatable whether a like open may go unanswered, until the channel is told to forget the queue
 * @param shared whether every member of the group serves the object
 * @param dynamicName the queue that was made, if a model was opened; otherwise blank
 * @param temporary whether that queue goes when this handle does
 */
public record Opened(boolean repeatable, boolean shared, String dynamicName, boolean temporary) {
    public Opened(boolean repeatable, boolean shared) {
        this(repeatable, shared, "", false);
    }
}
