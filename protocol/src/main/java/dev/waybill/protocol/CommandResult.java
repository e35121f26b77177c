package dev.waybill.protocol;

/**
 * What an MQSC command came to.
 *
 * @param text the lines that runmqsc would print
 * @param json the same as one JSON object
 */
public record CommandResult(Status status, String text, String json) {
    public enum Status {
        PROCESSED,
        SYNTAX_ERROR,
        FAILED
    }
}
