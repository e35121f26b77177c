package dev.waybill.network;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.Definition;
import dev.waybill.network.Transmission.Accept;
import dev.waybill.network.Transmission.Batch;
import dev.waybill.network.Transmission.Heartbeat;
import dev.waybill.network.Transmission.Item;
import dev.waybill.network.Transmission.Offer;
import dev.waybill.network.Transmission.Stored;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The receiving end. It puts each message in turn, and whatever has come while one commit is under way shares the next. */
final class Receiver implements Session.Role {
    private static final int MOST_STAGED = 2000;
    private static final long MOST_STAGED_BYTES = 4 << 20;
    private static final long PAUSE_MILLIS = 500;

    private record Arrival(Item item, boolean assured) {}

    private final Session session;
    private final Node node;
    private final Definition channel;
    private final Work work;
    private final Placement placement;
    private final Consumer<String> claim;
    private final LongSupplier roomBytes;
    private final ArrayDeque<Arrival> inbox = new ArrayDeque<>();
    private final int mostStaged;
    private final int sequenceWrap;
    private @Nullable SyncQueue state;
    private @Nullable Outcome finishing;
    private boolean running;
    private boolean busy;
    private boolean paused;
    private boolean committing;
    private boolean changed;
    private int attempts;
    private int staged;
    private long stagedBytes;
    private long inboxBytes;
    private long stored;
    private long removed;
    private long batches;
    private long lastMillis;

    /**
     * @param claim is given the name of its sync queue, and ends any earlier session that has that
     * @param roomBytes its share of the memory for messages that have come and are not yet put
     */
    Receiver(Session session, Consumer<String> claim, LongSupplier roomBytes) {
        this.roomBytes = roomBytes;
        this.session = session;
        this.node = session.node;
        this.channel = session.channel;
        this.claim = claim;
        this.work = new Work(session);
        this.placement = new Placement(session, work);
        // Reports and publications take room too.
        this.mostStaged =
                Math.max(1, Math.min(MOST_STAGED, node.objects().queueManager().number("MAXUMSGS") / 4));
        this.sequenceWrap = channel.number("SEQWRAP");
    }

    static int maxBodyBytes(Definition channel) {
        int length = channel.number(Attribute.CHANNEL_MAXMSGL);
        return length == 0 ? Limits.MAX_BODY_BYTES : length;
    }

    boolean keepsStateOn(String queue) {
        return state != null && state.name.equals(queue);
    }

    @Override
    public void receive(Transmission frame) {
        if (frame instanceof Offer offer && state == null) resume(offer);
        else if (frame instanceof Batch batch && running) {
            forget(batch.removed());
            if (inboxBytes > Transmission.WINDOW_BYTES
                    || inbox.size() > Transmission.WINDOW_MESSAGES
                    || state().ids.size() > Transmission.MOST_IDS)
                throw new MalformedException("more than the window allows");
            for (Item item : batch.items()) {
                inbox.add(new Arrival(item, batch.assured()));
                inboxBytes += item.message().length();
            }
            session.hold(inboxBytes > roomBytes.getAsLong());
            batches++;
            lastMillis = node.agents().nowMillis();
            // After the frames that came with it.
            session.post(this::proceed);
        } else if (frame instanceof Heartbeat beat) {
            // Storing that spares the sender a search for each of them at its next connection.
            changed |= running && forget(beat.removed());
            proceed();
        } else throw Session.unexpected();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void finish(Outcome why) {
        finishing = why;
        if (running) proceed();
        else session.end(why);
    }

    @Override
    public void release(Runnable then) {
        work.end(then);
    }

    @Override
    public void describe(Map<String, Object> status) {
        int sequence = state == null ? 0 : state.sequence;
        status.put("STATUS", finishing != null ? "STOPPING" : paused ? "PAUSED" : running ? "RUNNING" : "BINDING");
        status.putAll(Map.of(
                "MSGS",
                stored,
                "BATCHES",
                batches,
                "CURMSGS",
                staged,
                "CURSEQNO",
                sequence,
                "LSTSEQNO",
                sequence,
                "INDOUBT",
                "NO",
                "LSTMSG",
                lastMillis));
    }

    private SyncQueue state() {
        return Objects.requireNonNull(state);
    }

    private void resume(Offer offer) {
        SyncQueue kept = new SyncQueue(session, work, offer);
        claim.accept(kept.name);
        state = kept;
        kept.read(() -> {
            int next = Math.max(offer.nextSequence(), node.takeReset(channel.name()));
            changed = next > 0;
            if (changed) kept.sequence = next - 1;
            running = true;
            node.log().accept("Channel " + channel.name() + " is receiving from " + session.partner);
            session.send(new Accept(
                    kept.sequence,
                    channel.number("BATCHSZ"),
                    // What is too long for the queue manager could not be dead-lettered here.
                    Math.min(
                            maxBodyBytes(channel), node.objects().queueManager().number("MAXMSGL")),
                    node.maxMessageBytes(),
                    List.copyOf(kept.ids)));
            proceed();
        });
    }

    /** Returns whether there were any to forget. */
    private boolean forget(long upTo) {
        if (upTo - removed > state().ids.size())
            throw new MalformedException("the removal of messages that were never stored");
        boolean any = upTo > removed;
        for (; removed < upTo; removed++) state().ids.remove();
        return any;
    }

    private void proceed() {
        if (busy || !running) return;
        if (!inbox.isEmpty() && !paused && finishing == null && staged < mostStaged && stagedBytes < MOST_STAGED_BYTES)
            place(inbox.element());
        else if (committing) return;
        else if (staged > 0 || changed) commit();
        else if (finishing != null) session.end(finishing);
    }

    private void place(Arrival arrival) {
        Cargo cargo = Cargo.of(arrival.item.message(), arrival.item.remainingMillis());
        busy = true;
        placement.put(cargo, outcome -> {
            if (!outcome.failed()) placed(arrival, cargo);
            else if (Placement.isPassing(outcome)) pause(PAUSE_MILLIS);
            else if (Placement.isWorthRetrying(outcome) && attempts++ < channel.number("MRRTY"))
                pause(channel.number("MRTMR"));
            else
                placement
                        .asDeadLetter(cargo)
                        .bury(
                                session,
                                work,
                                outcome,
                                !cargo.message().isPersistent() && channel.is("NPMSPEED", "FAST"),
                                buried -> {
                                    if (!buried.failed()) placed(arrival, cargo);
                                    else if (Placement.isPassing(buried)) pause(PAUSE_MILLIS);
                                    else {
                                        busy = false;
                                        finish(buried);
                                    }
                                });
        });
    }

    private void placed(Arrival arrival, Cargo cargo) {
        int length = inbox.remove().item.message().length();
        inboxBytes -= length;
        session.hold(inboxBytes > roomBytes.getAsLong());
        stagedBytes += length;
        staged++;
        attempts = 0;
        state().sequence = Math.floorMod(state().sequence, sequenceWrap) + 1;
        if (arrival.assured) state().ids.add(cargo.id());
        changed |= arrival.assured;
        busy = false;
        proceed();
    }

    /** What came before the message is committed meanwhile. */
    private void pause(long millis) {
        busy = false;
        paused = true;
        session.later(millis, () -> {
            paused = false;
            proceed();
        });
        proceed();
    }

    private void commit() {
        long count = stored + staged;
        int sequence = state().sequence;
        Runnable commit = () -> {
            work.call(Verbs::commit, work.orEnd(() -> {
                committing = false;
                if (count > stored) session.send(new Stored(count, sequence));
                stored = count;
                proceed();
            }));
            busy = false;
            proceed();
        };
        boolean writes = changed;
        changed = false;
        staged = 0;
        stagedBytes = 0;
        committing = true;
        busy = true;
        if (writes) state().write(commit);
        else commit.run();
    }
}
