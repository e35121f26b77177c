package dev.waybill.engine;

import dev.waybill.protocol.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to lasting state. Applying one needs no clock and cannot be refused. */
public sealed interface LogRecord {
    record Arrival(int queue, long position, Message message) {}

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

    /** A branch whose gets and puts are held until the decider's word. Its arrivals have a priority and no serial number. */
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
