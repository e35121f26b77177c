package dev.waybill.engine;

import org.jspecify.annotations.Nullable;

/** What name resolution asks of the clusters that the queue manager is in. */
public interface Clusters {
    Clusters NONE = new Clusters() {};

    /** The transmission queue is blank for this queue manager's own instance. */
    record Instance(String queueManager, String transmissionQueue, Definition object) {}

    /** Whether another member shares a queue, or else a queue manager alias, of this name. */
    default boolean shares(String name, boolean queueManagerAlias) {
        return false;
    }

    /** The instance whose turn it is, of an object that is shared. */
    default Instance choose(String name) {
        throw new IllegalStateException("no cluster has " + name);
    }

    /** Null if no cluster has that member. */
    default @Nullable String transmissionQueueTo(String queueManager) {
        return null;
    }
}
