package dev.waybill.protocol;

/**
 * A queue manager's answer to a sign-in.
 *
 * @param identity differs between two queue managers even if their names do not, and outlasts a restart
 * @param group the same for its queue sharing group, or {@link #NO_GROUP}
 * @param maxMessageBytes a longer message would not fit in its heap
 * @param maxBodyBytes the channel's MAXMSGL
 * @param conversations the channel's SHARECNV: how many may share this socket
 */
public record Welcome(
        String queueManager, long identity, long group, int maxMessageBytes, int maxBodyBytes, int conversations) {
    public static final long NO_GROUP = 0;

    public Welcome onChannel(int maxBodyBytes, int conversations) {
        return new Welcome(queueManager, identity, group, maxMessageBytes, maxBodyBytes, conversations);
    }
}
