package dev.waybill.engine;

import dev.waybill.protocol.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to lasting state. Applying one needs no clock and cannot be refused. */
public sealed interface LogRecord {
    /** A publication that several queues hold at one position has their ids, in order, as its holders. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Arrival(int queue, long position, Message message, int[] holders) {
        /** In place of a queue's id: the message is on those of the holders. */
        public static final int PUBLICATION = 0;

        /** Likewise: the message becomes its topic's retained publication. */
        public static final int RETAINED = -1;

        private static final int[] NONE = {};

        public Arrival(int queue, long position, Message message) {
            this(queue, position, message, NONE);
        }

        int[] queues() {
            return queue == PUBLICATION ? holders : new int[] {queue};
        }
    }

    /** In a checkpoint, the queues that still hold a publication. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Holding(long position, int[] holders) implements LogRecord {}

    /** The end of a topic's retained publication. */
    record Unretain(String topic) implements LogRecord {}

    /**
     * What has become of an XA branch, whose part here is the one that was prepared under {@code branch}.
     *
     * @param decides whether other engines have parts, and so will ask
     */
    record XaStanding(String xid, Standing branch, boolean decides, State state) implements LogRecord {
        /** The names are stored. */
        public enum State {
            PREPARED,
            FORCED_COMMIT,
            FORCED_ROLLBACK,
            FORGOTTEN
        }
    }

    record Removal(int queue, long position) {}

    /** A message goes back. Its history is twice the backout count, plus one if it may have been seen besides. */
    record Return(int queue, long position, int history) {}

    /** The persistent part of a unit of work. It has a standing if a call awaits its answer. */
    record Commit(
            List<Arrival> arrivals,
            List<Removal> removals,
            @Nullable Standing standing,
            Role role) implements LogRecord {
        /** Its part in a unit of work that spans engines, which the standing names. */
        public enum Role {
            WHOLE,
            DECIDES,
            SETTLES
        }
    }

    /** A branch whose gets and puts are held until the decider's word, or with no decider until XA's. Its arrivals have a priority and no serial number. */
    record Prepare(Standing branch, String decider, List<Arrival> arrivals, List<Removal> removals)
            implements LogRecord {}

    record Abandon(Standing branch) implements LogRecord {}

    /** Whether a decision to commit is remembered. */
    record Decision(Standing branch, boolean stands) implements LogRecord {}

    /** The end of an object that is not a queue. */
    record Undefine(ObjectType type, String name) implements LogRecord {}

    /** A conversation's epoch, and a call that committed something persistent, or 0 to leave that as it was. */
    record Standing(long conversation, int epoch, int call) implements LogRecord {}

    /** Nobody will ask for a conversation's standing again. */
    record Forgotten(long conversation) implements LogRecord {}

    record Backout(List<Return> returns) implements LogRecord {}

    /** The id names a queue in other records. */
    record Define(int id, Definition definition) implements LogRecord {}

    record Clear(int queue) implements LogRecord {}

    record Delete(int queue) implements LogRecord {}

    /**
     * Gets are not logged until they commit, so a crash would hide that a message had been out.
     *
     * @param delivering whether messages may be out now
     * @param suspectBelow messages with a lower serial number were on the queue at a crash while it was delivering
     */
    record DeliveryMark(int queue, boolean delivering, long suspectBelow) implements LogRecord {}

    /** No later message has a lower serial number. */
    record Numbering(long nextSerial) implements LogRecord {}
}
