package dev.waybill.client;

import dev.waybill.protocol.AnswerReader;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.nio.channels.Selector;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One signed-in socket to a queue manager, which any number of conversations share.
 *
 * <p>One lock guards the channel and all its conversations. Whichever thread is waiting reads for all of them, so a
 * lone caller needs no other thread; the {@link Attendant} reads when nobody does.
 */
public final class ClientChannel implements AutoCloseable {
    static final long FOREVER = Long.MAX_VALUE;

    private static final long BURST_NANOS = 20_000;

    final ChannelLock lock = new ChannelLock();
    final Outbox outbox;

    /** Queues that can be opened again without waiting for the answer. */
    final Set<String> resolved = new HashSet<>();

    /** Receivers that may be holding messages which their application is not asking for. */
    final Set<Receiver> holders = new HashSet<>();

    private final Wire wire;
    private final String address;
    private final long heartbeatNanos;
    private final ChannelWriter writer;
    private final AnswerReader reader = new AnswerReader(new Inbound());
    private final Map<Integer, Conversation> conversations = new HashMap<>();
    private final Set<Condition> followers = new LinkedHashSet<>();
    private final CompletableFuture<MqException> lost = new CompletableFuture<>();
    private final Attendant attendant;

    private String queueManager = "";
    private Ids ids = new Ids("");
    private @Nullable Outcome failure;
    private @Nullable Condition leader;
    private boolean reading;
    private boolean readSinceVisit;
    private boolean roused;
    private boolean hurried;
    private int lastConversation;
    private int maxMessageBytes;
    private long heardAtNanos = System.nanoTime();
    private long sentSoonAtNanos = heardAtNanos - BURST_NANOS;
    private long beatAtNanos = heardAtNanos;

    ClientChannel(Wire wire, String address, int heartbeatMillis) throws IOException {
        this.wire = wire;
        this.address = address;
        this.heartbeatNanos = TimeUnit.MILLISECONDS.toNanos(heartbeatMillis);
        this.outbox = new Outbox(wire, lock);
        this.writer = new ChannelWriter(outbox::encoder);
        this.attendant = Attendant.adopt(this, heartbeatMillis);
    }

    /** Connects to the first of the URL's addresses that answers, and signs in. */
    public static ClientChannel open(ClientUrl url) throws MqException {
        return Dialler.dial(url);
    }

    /** Starts a conversation, with its own handles and unit of work. It costs no round trip. */
    public QueueManager conversation() throws MqException {
        return new QueueManager(converse(), false);
    }

    public String queueManagerName() {
        return queueManager;
    }

    /** A MsgId that no other message has, for a sender that must know it before the put. */
    public byte[] newMsgId() {
        return ids.next();
    }

    /** Completes if the channel ends other than by {@link #close}. Dependent work must run on another thread. */
    public CompletionStage<MqException> lost() {
        return lost.minimalCompletionStage();
    }

    /** Drops the socket. The queue manager backs out what any remaining conversation has not committed. */
    @Override
    public void close() {
        try (var held = lock.hold()) {
            end(Reason.HCONN_ERROR.because("the connection to " + address + " was closed"));
        }
    }

    void signIn(Hello hello, int timeoutMillis) throws MqException {
        try (var held = lock.hold()) {
            writer.hello(hello);
            send(Urgency.NOW);
            long timeoutNanos = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
            if (await(lock.newCondition(), () -> !queueManager.isEmpty(), timeoutNanos, false)) return;
            broken(new IOException("no answer in " + timeoutMillis + " ms"));
            checkOpen();
        }
    }

    Conversation converse() throws MqException {
        try (var held = lock.hold()) {
            checkOpen();
            Conversation conversation = new Conversation(this, ++lastConversation);
            conversations.put(lastConversation, conversation);
            return conversation;
        }
    }

    void forget(int conversation) {
        conversations.remove(conversation);
    }

    boolean isOpen() {
        return failure == null;
    }

    void checkOpen() throws MqException {
        if (failure != null) throw new MqException(failure);
    }

    /** Refuses a message that the queue manager would hang up on. */
    void checkLength(Message message) throws MqException {
        MqException.check(message.checkLength());
        if (message.length() <= maxMessageBytes) return;
        throw new MqException(Reason.MSG_TOO_BIG_FOR_Q_MGR.because(
                "the message has " + message.length() + " bytes with its properties, and the heap of " + queueManager
                        + " allows " + maxMessageBytes + "; give it a heap of eight times the longest message"));
    }

    /** When the latest bytes arrived. */
    long heardAtNanos() {
        return heardAtNanos;
    }

    /** Sees to it that the frames in the outbox are written. This may let go of the lock. */
    void send(Urgency urgency) {
        if (urgency == Urgency.SOON && System.nanoTime() - sentSoonAtNanos < BURST_NANOS && !outbox.isFull()) {
            if (!hurried) attendant.hurry(this);
            hurried = true;
        } else if (urgency != Urgency.LATER || outbox.isFull()) {
            flush(true);
        }
        if (urgency == Urgency.SOON) sentSoonAtNanos = System.nanoTime();
        rouse();
    }

    void flushThrough(long mark) throws MqException {
        try {
            outbox.flushThrough(mark);
        } catch (IOException e) {
            broken(e);
        }
        checkOpen();
    }

    /**
     * Reads, or waits for whoever is reading, until {@code done}. Returns false at the timeout or, if
     * {@code interruptible}, at an interrupt. Either way the thread's interrupt status is kept.
     */
    boolean await(Condition changed, BooleanSupplier done, long timeoutNanos, boolean interruptible)
            throws MqException {
        long start = timeoutNanos == FOREVER ? 0 : System.nanoTime();
        boolean interrupted = false;
        try {
            for (long left = timeoutNanos; !done.getAsBoolean(); ) {
                checkOpen();
                interrupted |= Thread.interrupted();
                if (left <= 0 || (interrupted && interruptible)) return false;
                if (reading) interrupted |= follow(changed, left);
                else read(changed, left);
                if (timeoutNanos != FOREVER) left = timeoutNanos - (System.nanoTime() - start);
            }
            return true;
        } finally {
            handOverReading();
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** Makes the threads that wait on {@code changed} look again. */
    void wake(Condition changed) {
        changed.signalAll();
        if (changed.equals(leader)) wire.wake();
    }

    /** The attendant's regular visit. Returns whether another is needed. */
    boolean attend(Selector selector) {
        try (var held = lock.hold()) {
            boolean unread = !reading && !readSinceVisit;
            if (unread) readNow();
            readSinceVisit = false;
            long now = System.nanoTime();
            holders.removeIf(receiver -> !receiver.attend(now));
            flush(false);
            roused = isOpen() && (!holders.isEmpty() || !outbox.isEmpty() || !(unread || reading));
            watch(selector, !roused && !reading);
            return roused;
        }
    }

    void readUnattended(Selector selector) {
        try (var held = lock.hold()) {
            if (reading || roused) watch(selector, false);
            else readNow();
        }
    }

    void flushHurried() {
        try (var held = lock.hold()) {
            hurried = false;
            flush(false);
        }
    }

    void keepAlive() {
        try (var held = lock.hold()) {
            // After a pause of this process, the peer's heartbeats may be lying unread.
            if (isSilent() && !reading) readNow();
            long now = System.nanoTime();
            if (isSilent() && now - beatAtNanos < 2 * heartbeatNanos) {
                broken(new IOException(
                        "no heartbeat for " + TimeUnit.NANOSECONDS.toMillis(now - heardAtNanos) + " ms"));
            } else if (now - beatAtNanos >= heartbeatNanos / 2 && !queueManager.isEmpty()) {
                beatAtNanos = now;
                writer.heartbeat();
                flush(false);
            }
        }
    }

    void broken(Exception cause) {
        try (var held = lock.hold()) {
            fail(
                    Reason.CONNECTION_BROKEN.because(
                            queueManager.isEmpty()
                                    ? String.valueOf(cause.getMessage())
                                    : "lost the connection to " + address + " (" + cause.getMessage()
                                            + "); uncommitted work is backed out, but a put or commit in progress may have succeeded; connect again"));
        }
    }

    void rouse() {
        if (roused) return;
        roused = true;
        attendant.rouse(this);
    }

    private boolean isSilent() {
        return System.nanoTime() - heardAtNanos > Limits.SILENT_HEARTBEATS * heartbeatNanos;
    }

    /** Returns whether the thread was interrupted. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private boolean follow(Condition changed, long timeoutNanos) {
        followers.add(changed);
        try {
            if (timeoutNanos == FOREVER) changed.await();
            else changed.awaitNanos(timeoutNanos);
            return false;
        } catch (InterruptedException e) {
            return true;
        } finally {
            if (!lock.hasWaiters(changed)) followers.remove(changed);
        }
    }

    private void readNow() {
        if (!isOpen()) return;
        read(null, 0);
        if (!followers.isEmpty()) handOverReading();
    }

    private void read(@Nullable Condition waiter, long timeoutNanos) {
        reading = true;
        leader = waiter;
        try {
            boolean arrived;
            lock.unlock();
            try {
                arrived = wire.read(timeoutNanos);
            } finally {
                lock.lock();
            }
            if (arrived) heardAtNanos = System.nanoTime();
            while (arrived && isOpen()) arrived = reader.read(wire.input());
        } catch (IOException | MalformedException e) {
            broken(e);
        } catch (RuntimeException | Error e) {
            // A frame may be half read, so nothing after it can be trusted.
            broken(new IOException(e));
            throw e;
        } finally {
            reading = false;
            leader = null;
            readSinceVisit = true;
        }
    }

    private void handOverReading() {
        if (reading) return;
        if (followers.isEmpty()) rouse();
        else followers.iterator().next().signalAll();
    }

    private void flush(boolean block) {
        try {
            if (isOpen()) outbox.flush(block);
        } catch (IOException e) {
            // The queue manager may have said why before it hung up.
            if (!reading) readNow();
            broken(e);
        }
    }

    private void watch(Selector selector, boolean on) {
        try {
            if (isOpen()) wire.watch(selector, this, on);
        } catch (IOException e) {
            broken(e);
        }
    }

    private void fail(Outcome why) {
        if (!isOpen()) return;
        end(why);
        lost.complete(new MqException(why));
    }

    private void end(Outcome why) {
        if (!isOpen()) return;
        failure = why;
        attendant.release(this);
        followers.forEach(Condition::signalAll);
        try {
            wire.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(ClientChannel.class).debug("Could not close the socket to {}", address, e);
        }
    }

    private final class Inbound implements AnswerReader.Listener {
        @Override
        public void welcome(String name, int maxBytes) {
            maxMessageBytes = maxBytes;
            queueManager = name;
            ids = new Ids(name);
            followers.forEach(Condition::signalAll);
        }

        @Override
        public void goodbye(Outcome why) {
            fail(why);
        }

        @Override
        public void forget(String queue) {
            resolved.remove(queue);
        }

        @Override
        public Answers conversation(int number) {
            Conversation conversation = conversations.get(number);
            // Answers to a conversation that has ended go to one that nobody holds.
            return conversation != null ? conversation : new Conversation(ClientChannel.this, number);
        }
    }
}
