package dev.waybill.engine;

import dev.waybill.protocol.Message;
import org.jspecify.annotations.Nullable;

/** The messages that a get can find on one queue, in order, and the parts that serve them. */
final class LocalQueue {
    final int id;
    final Context context;

    /** Each position, with its message's length. A claimed message is in neither this nor any index. */
    final PairSet available = new PairSet();

    final Indexes indexes;
    final Expiry expiry;
    final Delays delays;
    final Dispatcher dispatcher;
    final Redeliveries redeliveries;
    final Openers openers = new Openers(this);
    final Trigger trigger = new Trigger(this);
    final Performance performance = new Performance(this);

    QueueSettings settings;

    /** Set once its end is certain. No record may then name it. */
    boolean deleted;

    /** How many durable subscriptions deliver to it. */
    int subscriptions;

    /** Puts that are not yet visible, and those of them that have been submitted. */
    int stagedPuts;

    int submittedPuts;

    /** Claims that no application has received yet, and those in units of work. */
    int lent;

    int uncommittedGets;

    long gets;
    long examined;

    LocalQueue(int id, Definition definition, Context context) {
        this.id = id;
        this.context = context;
        this.settings = QueueSettings.of(definition);
        this.indexes = new Indexes(this);
        this.expiry = new Expiry(this);
        this.delays = new Delays(this);
        this.dispatcher = new Dispatcher(this);
        this.redeliveries = new Redeliveries(this);
    }

    String name() {
        return settings.definition().name();
    }

    /** CURDEPTH. Uncommitted puts count, so that a commit can never overfill the queue. */
    int depth() {
        return available.size() + delays.size() + lent + stagedPuts;
    }

    /** It and its messages are passing state. */
    boolean isTemporary() {
        return id < 0;
    }

    boolean has(long position) {
        return available.find(position);
    }

    long firstFrom(long position) {
        return available.seek(position) ? available.first() : Position.END;
    }

    void add(long position, Message message) {
        if (!delays.hold(position, message.length(), message.expiresAtMillis(), message.dueAtMillis()))
            add(position, message.length(), message.expiresAtMillis(), message);
    }

    /** Takes a message that is known only by its place in a body file. */
    void restore(long position, int length, long expiresAtMillis, long dueAtMillis) {
        if (!delays.hold(position, length, expiresAtMillis, dueAtMillis)) add(position, length, expiresAtMillis, null);
    }

    /** @param header needed only if the queue has indexes */
    void add(long position, int length, long expiresAtMillis, @Nullable Message header) {
        available.add(position, length);
        context.memory().deepen(Memory.MESSAGE_BYTES);
        expiry.add(position, expiresAtMillis);
        indexes.add(position, header);
    }

    /** Describes an available message, and leaves it there. */
    Claim look(long position) {
        return new Claim(this, position, lengthAt(position), expiry.timeOf(position));
    }

    /** Hides an available message from every other get. */
    Claim claim(long position) {
        Claim delayed = delays.remove(position);
        if (delayed != null) return delayed;
        int length = lengthAt(position);
        available.removeFound();
        context.memory().deepen(-Memory.MESSAGE_BYTES);
        indexes.remove(position);
        return new Claim(this, position, length, expiry.remove(position));
    }

    int lengthAt(long position) {
        if (!available.find(position)) throw new IllegalStateException("no message at " + position + " on " + name());
        return (int) available.second();
    }

    /** The end of a message, claimed or not. */
    void discard(long position) {
        if (has(position)) claim(position);
        else delays.remove(position);
        redeliveries.forget(position);
        if (context.publications().leave(position, id)) context.bodies().remove(position);
    }

    void discardAll() {
        for (long position; (position = firstFrom(0)) != Position.END; ) discard(position);
        for (long position : delays.positions()) discard(position);
    }

    void delete() {
        deleted = true;
        discardAll();
        indexes.dropAll(); // With nothing left, these cancel their timers.
        expiry.start();
        delays.start();
    }

    QueueStatus status() {
        return new QueueStatus(
                depth(),
                openers.inputs(),
                openers.outputs(),
                stagedPuts + uncommittedGets,
                dispatcher.waiters.size(),
                gets,
                examined,
                dispatcher.wakeUps,
                indexes.fields(),
                performance.lastPutMillis,
                performance.lastGetMillis,
                performance.arrived,
                performance.departed);
    }
}
