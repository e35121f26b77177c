package dev.waybill.protocol;

/**
 * A queue manager's answer to a sign-in.
 *
 * @param identity differs between two queue managers even if their names do not, and outlasts a restart
 * @param maxMessageBytes a longer message would not fit in its heap
 */
public record Welcome(String queueManager, long identity, int maxMessageBytes) {}
