package dev.waybill.protocol;

/**
 * A queue manager's answer to a sign-in.
 *
 * @param identity differs between two queue managers even if their names do not, and outlasts a restart
 * @param group the same for its queue sharing group, or {@link #NO_GROUP}
 * @param maxMessageBytes a longer message would not fit in its heap
 */
public record Welcome(String queueManager, long identity, long group, int maxMessageBytes) {
    public static final long NO_GROUP = 0;
}
