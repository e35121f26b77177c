package dev.waybill.network;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.engine.Administration;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.SystemObjects;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Locale;
import java.util.UUID;

/**
 * What a receiver has stored from one transmission queue, kept as the one message of a queue of its own, and replaced in each unit
 * of work. The body is a format number, the last sequence number and the ids that the sender may still have.
 */
public final class SyncQueue {
    public static final String PREFIX = "SYSTEM.CHANNEL.SYNC.";

    private static final int FORMAT = 1;
    private static final int HANDLE = 1;
    private static final int MOST_QUEUES = 10_000;
    private static final long RETRY_MILLIS = 100;

    final String name;
    final ArrayDeque<Long> ids = new ArrayDeque<>();
    int sequence;

    private final Session session;
    private final Work work;
    private final String description;
    private boolean written;

    SyncQueue(Session session, Work work, Transmission.Offer offer) {
        this.session = session;
        this.work = work;
        this.description = "From " + offer.source();
        this.name = PREFIX
                + UUID.nameUUIDFromBytes((offer.source() + " " + offer.identity()).getBytes(UTF_8))
                        .toString()
                        .replace("-", "")
                        .substring(0, 24)
                        .toUpperCase(Locale.ROOT);
    }

    /** An earlier connection's last commit may still be under way, or in doubt in a group, so this waits for it. */
    void read(Runnable then) {
        Administration objects = session.node.objects();
        if (objects.findQueue(name) == null) {
            if (objects.list(ObjectType.QLOCAL).stream()
                            .filter(queue -> queue.name().startsWith(PREFIX))
                            .count()
                    >= MOST_QUEUES)
                session.end(Reason.CHANNEL_NOT_AVAILABLE.because(session.node.name() + " has " + MOST_QUEUES
                        + " queues named " + PREFIX + "*; delete those of senders that are gone"));
            else
                objects.define(
                        SystemObjects.queue(name).with("DESCR", description),
                        outcome -> session.post(() -> {
                            if (outcome.failed()) session.end(outcome);
                            else read(then);
                        }));
        } else if (objects.status(name).uncommitted() > 0
                || objects.status(name).inputHandles() > 0) session.later(RETRY_MILLIS, () -> read(then));
        else
            work.callAsQueueManager(
                    (verbs, call) ->
                            verbs.open(call, HANDLE, name, MQOO_INPUT_EXCLUSIVE | MQOO_BROWSE | MQOO_OUTPUT, ""),
                    work.orEnd(() -> browse(then)));
    }

    /** Adds the present state to the unit of work, in place of the last. */
    void write(Runnable then) {
        if (written)
            work.callAsQueueManager(
                    (verbs, call) -> verbs.get(call, HANDLE, GetOptions.of(MQGMO_SYNCPOINT)),
                    work.orEnd(() -> put(then)));
        else put(then);
    }

    private void browse(Runnable then) {
        work.callAsQueueManager((verbs, call) -> verbs.get(call, HANDLE, GetOptions.of(MQGMO_BROWSE_FIRST)), got -> {
            Delivery found = got.delivery();
            Outcome outcome = found != null ? parse(found.message()) : got.outcome();
            if (outcome.failed() && outcome.reason() != Reason.NO_MSG_AVAILABLE) session.end(outcome);
            else then.run();
        });
    }

    private Outcome parse(Message state) {
        ByteBuffer in = state.bodyView();
        if (in.remaining() < 2 * Integer.BYTES || in.remaining() % Long.BYTES != 0 || in.getInt() != FORMAT)
            return Reason.OBJECT_DAMAGED.because(
                    "the message on " + name + " is not a channel's state that this release knows");
        written = true;
        sequence = in.getInt();
        while (in.hasRemaining()) ids.add(in.getLong());
        return Outcome.OK;
    }

    private void put(Runnable then) {
        ByteBuffer body = ByteBuffer.allocate(Long.BYTES * (1 + ids.size()))
                .putInt(FORMAT)
                .putInt(sequence);
        ids.forEach(body::putLong);
        Message state = session.node
                .agents()
                .newMessage()
                .persistence(Persistence.PERSISTENT)
                .body(body.array())
                .build();
        work.callAsQueueManager((verbs, call) -> verbs.put(call, HANDLE, MQPMO_SYNCPOINT, state), work.orEnd(() -> {
            written = true;
            then.run();
        }));
    }
}
