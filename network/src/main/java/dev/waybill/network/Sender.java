package dev.waybill.network;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;

import dev.waybill.engine.Definition;
import dev.waybill.network.Node.Memo;
import dev.waybill.network.Transmission.Accept;
import dev.waybill.network.Transmission.Batch;
import dev.waybill.network.Transmission.Heartbeat;
import dev.waybill.network.Transmission.Item;
import dev.waybill.network.Transmission.Offer;
import dev.waybill.network.Transmission.Stored;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.Shelve;
import dev.waybill.protocol.Operation.Unshelve;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sending end. Each batch is a unit of work that is set aside until the receiver has stored it, so many are under
 * way at once. Nothing is logged before a send: the receiver remembers what it stored, and says so at the next connection.
 */
final class Sender implements Session.Role {
    private static final int HANDLE = 1;
    private static final int BATCH_BYTES = 256 << 10;
    private static final int REMOVALS_A_COMMIT = 500;

    /** A receiver may be retrying a message for hours. What is then in doubt is settled at the next connection. */
    private static final int STOPPING_SECONDS = 5;

    /** A batch that has been sent. Its key is 0 if it was removed as it went. */
    private record Flight(long key, long end, long bytes, List<Long> ids) {}

    private final Session session;
    private final Node node;
    private final Definition channel;
    private final String queue;
    private final Work work;
    private final ArrayDeque<Delivery> loans = new ArrayDeque<>();
    private final ArrayDeque<Flight> flights = new ArrayDeque<>();
    private final int window;
    private @Nullable Accept terms;
    private @Nullable Outcome finishing;
    private boolean offered;
    private boolean running;
    private boolean burying;
    private boolean due;
    private boolean gathering;
    private boolean gathered;
    private int committing;
    private int sequence;
    private int idleSeconds;
    private int stoppingSeconds;
    private long sent;
    private long stored;
    private long removed;
    private long flyingBytes;
    private long batches;
    private long lastMillis;

    Sender(Session session) {
        this.session = session;
        this.node = session.node;
        this.channel = session.channel;
        this.queue = channel.get("XMITQ");
        this.window = Math.min(
                Limits.MAX_READ_AHEAD_MESSAGES, node.objects().queueManager().number("MAXUMSGS"));
        this.work = new Work(session);
    }

    void start() {
        session.play(this);
        Outcome usable = node.agents().names.checkTransmissionQueue(queue);
        if (usable.failed()) session.end(usable);
        else
            work.call(
                    (verbs, call) -> verbs.open(call, HANDLE, queue, MQOO_INPUT_EXCLUSIVE, ""),
                    work.orEnd(() -> node.objects().refresh(queue, () -> session.post(this::offer))));
    }

    @Override
    public void receive(Transmission frame) {
        if (frame instanceof Accept accept && offered && terms == null) {
            terms = accept;
            sequence = accept.sequence();
            remove(accept.stored(), 0);
        } else if (frame instanceof Stored news && news.count() >= stored && news.count() <= sent) {
            stored = news.count();
            sequence = news.sequence();
            proceed();
        } else if (!(frame instanceof Heartbeat)) throw Session.unexpected();
    }

    @Override
    public void tick() {
        if (finishing != null && ++stoppingSeconds > STOPPING_SECONDS) session.end(finishing);
        int limit = channel.number("DISCINT");
        idleSeconds = running && loans.isEmpty() && flights.isEmpty() ? idleSeconds + 1 : 0;
        if (limit > 0 && idleSeconds > limit && finishing == null)
            finish(Reason.NONE.because("the channel was idle for its DISCINT"));
    }

    @Override
    public long removed() {
        return removed;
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
        // While it still has the queue, since the next channel to open that may be in doubt at once.
        if (running && flights.isEmpty() && committing == 0 && !work.isInterrupted())
            node.remember(Memo.IN_DOUBT_WITH, queue, "", _ -> session.always(() -> work.end(then)));
        else work.end(then);
    }

    @Override
    public void describe(Map<String, Object> status) {
        status.put("STATUS", finishing != null ? "STOPPING" : running ? "RUNNING" : "BINDING");
        status.put("INDOUBT", flights.isEmpty() ? "NO" : "YES");
        status.putAll(Map.of(
                "MSGS",
                stored,
                "BATCHES",
                batches,
                "CURMSGS",
                sent - stored,
                "CURSEQNO",
                sequence,
                "LSTSEQNO",
                sequence,
                "LSTMSG",
                lastMillis));
    }

    /** The ids of what has been sent and not confirmed. Null if an earlier connection's are still unsettled too. */
    @Nullable
    List<Long> inDoubt() {
        return running ? flights.stream().flatMap(flight -> flight.ids.stream()).toList() : null;
    }

    static GetOptions byId(long id) {
        return GetOptions.of(MQGMO_SYNCPOINT).matching(Message.XMIT_ID_FIELD + " = " + id);
    }

    private void offer() {
        String other = node.recall(Memo.IN_DOUBT_WITH, queue);
        if (!other.isEmpty() && !other.equals(session.partner) && node.hasMessagesOn(queue)) {
            session.end(Reason.CHANNEL_NOT_AVAILABLE.because("messages on " + queue + " may have reached " + other
                    + ", and this is " + session.partner + "; connect to " + other + " again, or RESOLVE CHANNEL"));
            return;
        }
        String source = node.isShared(queue) ? node.objects().groupName() : node.name();

        // Once this is durable, whatever an earlier connection gave back is on the queue again.
        Runnable offer = () -> remember(Memo.IN_DOUBT_WITH, session.partner, () -> {
            offered = true;
            session.send(new Offer(source, node.recall(Memo.IDENTITY, queue), node.takeReset(channel.name())));
        });
        if (node.recall(Memo.IDENTITY, queue).isEmpty())
            remember(Memo.IDENTITY, HexFormat.of().toHexDigits(node.agents().uniqueNumber()), offer);
        else offer.run();
    }

    private void remember(Memo memo, String value, Runnable then) {
        node.remember(
                memo, queue, value, outcome -> session.post(outcome.failed() ? () -> session.end(outcome) : then));
    }

    /** Removes what the receiver stored in an earlier connection, if it is still here. */
    private void remove(List<Long> ids, int from) {
        if (from < ids.size()) {
            GetOptions it = byId(ids.get(from));
            boolean last = from + 1 == ids.size() || (from + 1) % Math.min(window, REMOVALS_A_COMMIT) == 0;
            work.callAsQueueManager((verbs, call) -> verbs.get(call, HANDLE, it), got -> {
                if (got.outcome().failed() && got.outcome().reason() != Reason.NO_MSG_AVAILABLE)
                    session.end(got.outcome());
                else if (last) work.callAsQueueManager(Verbs::commit, work.orEnd(() -> remove(ids, from + 1)));
                else remove(ids, from + 1);
            });
            return;
        }
        removed = ids.size();
        running = true;
        node.log().accept("Channel " + channel.name() + " is sending to " + session.partner);
        work.borrow(HANDLE, window, delivery -> {
            loans.add(delivery);
            if (!due)
                session.post(() -> {
                    due = false;
                    proceed();
                });
            due = true;
        });
    }

    private void proceed() {
        if (burying) return;
        confirm();
        while (finishing == null
                && !burying
                && !session.isOver()
                && !loans.isEmpty()
                && flyingBytes < Transmission.WINDOW_BYTES
                && sent - stored < Transmission.WINDOW_MESSAGES) {
            Outcome refusal = check(loans.element().message());
            if (refusal.failed()) bury(refusal);
            else if (!sendBatch()) break;
        }
        if (finishing != null && flights.isEmpty() && committing == 0) {
            session.send(new Heartbeat(removed));
            session.end(finishing);
        }
    }

    private void confirm() {
        int count = 0;
        while (!flights.isEmpty() && flights.element().end <= stored) {
            Flight landed = flights.remove();
            flyingBytes -= landed.bytes;
            count += landed.ids.size();
            if (landed.key != 0) work.tell(verbs -> verbs.operate(Verbs.NO_ANSWER, 0, new Unshelve(landed.key)));
        }
        if (count == 0) return;
        int removing = count;
        committing++;
        work.call(Verbs::commit, work.orEnd(() -> {
            committing--;
            removed += removing;
            proceed();
        }));
    }

    /** Returns false if it waits for BATCHINT instead. */
    private boolean sendBatch() {
        int most = Math.max(
                1,
                Math.min(
                        channel.number("BATCHSZ"), Objects.requireNonNull(terms).batchSize()));
        long mostBytes =
                channel.is("BATCHLIM", "0") ? BATCH_BYTES : Math.min(BATCH_BYTES, 1024L * channel.number("BATCHLIM"));
        List<Item> items = new ArrayList<>();
        boolean assured = channel.is("NPMSPEED", "NORMAL");
        long bytes = 0;
        for (Delivery loan : loans) {
            Message message = loan.message();
            if (items.size() == most
                    || (bytes > 0 && bytes + message.length() > mostBytes)
                    || check(message).failed()) break;
            items.add(new Item(loan.remainingMillis(), message));
            bytes += message.length();
            assured |= message.isPersistent();
        }
        if (items.size() == loans.size() && items.size() < most && bytes < mostBytes && waitsForMore()) return false;

        for (int i = 0; i < items.size(); i++) loans.remove();
        work.take(HANDLE, items.size(), window);
        long key = assured ? node.agents().uniqueNumber() | 1 : 0;
        work.tell(verbs -> {
            if (key == 0) verbs.commit(Verbs.NO_ANSWER);
            else verbs.operate(Verbs.NO_ANSWER, 0, new Shelve(key));
        });
        sent += items.size();
        flyingBytes += bytes;
        batches++;
        lastMillis = node.agents().nowMillis();
        idleSeconds = 0;
        flights.add(new Flight(
                key,
                sent,
                bytes,
                assured
                        ? items.stream()
                                .map(item -> item.message().get(Field.XMIT_ID, 0L))
                                .toList()
                        : List.of()));
        session.send(new Batch(removed, assured, items));
        return true;
    }

    private boolean waitsForMore() {
        int millis = channel.number("BATCHINT");
        if (millis == 0 || gathered) {
            gathered = false;
            return false;
        }

        if (!gathering)
            session.later(millis, () -> {
                gathering = false;
                gathered = !loans.isEmpty();
                proceed();
            });
        gathering = true;
        return true;
    }

    private Outcome check(Message message) {
        Accept theirs = Objects.requireNonNull(terms);
        if (message.get(Field.XMIT_ID) == null)
            return Reason.XQH_ERROR.because("it was put straight on " + queue + ", and has no destination");
        return message.bodyLength() <= Math.min(theirs.maxBodyBytes(), Receiver.maxBodyBytes(channel))
                        && message.length() <= theirs.maxMessageBytes()
                ? Outcome.OK
                : Reason.MSG_TOO_BIG_FOR_CHANNEL.because("it has " + message.bodyLength() + " bytes");
    }

    private void bury(Outcome why) {
        Delivery loan = loans.remove();
        burying = true;
        work.take(HANDLE, 1, window);
        boolean expendable = !loan.message().isPersistent() && channel.is("NPMSPEED", "FAST");
        Cargo.of(loan.message(), loan.remainingMillis()).bury(session, work, why, expendable, outcome -> {
            if (outcome.failed()) session.end(outcome);
            else
                work.call(Verbs::commit, work.orEnd(() -> {
                    burying = false;
                    proceed();
                }));
        });
    }
}
