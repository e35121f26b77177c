package dev.waybill.protocol;

/**
 * A message that was got or browsed.
 *
 * @param backoutCount how often a get of it was backed out
 * @param redelivered whether an application may have seen it: it was backed out, or was out during a crash
 * @param remainingMillis how long it had left to live when it was sent, or {@link Mqi#MQEI_UNLIMITED}
 * @param examined how many messages the queue manager looked at to find it, itself included
 * @param dataLength the whole length of its body, of which {@code message} has less if it was truncated
 * @param warning 2079 or 2080 if it was truncated. After 2080 the message is still on the queue
 */
public record Delivery(
        Message message,
        int backoutCount,
        boolean redelivered,
        long remainingMillis,
        int examined,
        int dataLength,
        Reason warning) {
    /** The message, to be put again as it is: its expiry goes on running, and it keeps its put time. */
    public MessageBuilder again() {
        return message.toBuilder()
                .lifetimeMillis(remainingMillis)
                .delayMillis(0)
                .set(Field.PUT_TIME, message.get(Field.PUT_TIME, message.putTimeMillis()));
    }

    public Delivery(Message message, int backoutCount, boolean redelivered, long remainingMillis, int examined) {
        this(message, backoutCount, redelivered, remainingMillis, examined, message.bodyLength(), Reason.NONE);
    }

    /** The same but for the message, as when only some of it is sent. */
    public Delivery with(Message other, Reason why) {
        return new Delivery(other, backoutCount, redelivered, remainingMillis, examined, dataLength, why);
    }
}
