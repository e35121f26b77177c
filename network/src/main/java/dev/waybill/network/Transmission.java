package dev.waybill.network;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import java.util.List;
import java.util.Map;

/** A frame between two message channel agents: a byte for its kind, and then its fields in order. */
public sealed interface Transmission {
    int VERSION = 1;

    /** The bytes of messages that a sender may have unconfirmed, besides one long one. */
    int WINDOW_BYTES = 16 << 20;

    int WINDOW_MESSAGES = 20_000;

    /** A sender within its window leaves fewer ids than this with its receiver, even if its own commits lag. */
    int MOST_IDS = 20 * WINDOW_MESSAGES;

    enum Purpose {
        SEND,
        REQUEST,
        PING
    }

    /** The caller's first. */
    record Greeting(String channel, String queueManager, String user, String password, Purpose purpose)
            implements Transmission {
        @Override
        public String toString() {
            return channel + " from " + queueManager;
        }
    }

    /** The answer, once the caller has signed in. */
    record Admitted(String queueManager) implements Transmission {}

    /**
     * The sending end has its transmission queue to itself.
     *
     * @param source whose queue that is: its queue manager's, or its group's
     * @param identity tells that queue from every other, whatever its channel is called, and cannot be guessed
     * @param nextSequence what RESET CHANNEL asked for, or 0
     */
    record Offer(String source, String identity, int nextSequence) implements Transmission {}

    /** The receiving end's terms, and the XMIT_ID of each message that it has stored and the sender may not yet have removed. */
    record Accept(int sequence, int batchSize, int maxBodyBytes, int maxMessageBytes, List<Long> stored)
            implements Transmission {}

    record Item(long remainingMillis, Message message) {}

    /**
     * Messages, in order.
     *
     * @param removed how many of the stored ids, those of {@link Accept} first, the sender has removed for good
     * @param assured false if these messages were removed as they were sent, so that their ids need no storing
     */
    record Batch(long removed, boolean assured, List<Item> items) implements Transmission {}

    /** The first so many messages of this connection have been committed. */
    record Stored(long count, int sequence) implements Transmission {}

    /** Both ends send these. A sender's says what a {@link Batch} does. */
    record Heartbeat(long removed) implements Transmission {}

    /** One of a cluster's records, as {@link Advert} lays it out. */
    record News(Map<String, String> advert) implements Transmission {}

    /** The last. It is a success if nothing has gone wrong. */
    record Goodbye(Outcome why) implements Transmission {}
}
