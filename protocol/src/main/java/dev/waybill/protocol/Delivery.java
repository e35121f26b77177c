package dev.waybill.protocol;

/**
 * A message that was got or browsed.
 *
 * @param backoutCount how often a get of it was backed out
 * @param redelivered whether an application may have seen it: it was backed out, or was out during a crash
 * @param remainingMillis how long it had left to live when it was sent, or {@link Mqi#MQEI_UNLIMITED}
 * @param examined how many messages the queue manager looked at to find it, itself included
 */
public record Delivery(Message message, int backoutCount, boolean redelivered, long remainingMillis, int examined) {}
