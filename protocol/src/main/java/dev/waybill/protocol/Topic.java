package dev.waybill.protocol;

/**
 * A place in the topic tree, as MQ names one: a TOPIC object's string, followed by a further string. Either may be blank.
 */
public record Topic(String objectName, String string) {
    public static final int MAX_LENGTH = 10_240;

    public static Topic of(String string) {
        return new Topic("", string);
    }
}
