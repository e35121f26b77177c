package dev.waybill.client;

import dev.waybill.protocol.AnswerReader;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Welcome;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One socket of a {@link ClientChannel}, under that channel's lock. Whichever thread is waiting reads for all the
 * conversations, so a lone caller needs no other thread; the {@link Attendant} reads when nobody does.
 */
final class Link {
    /** The channel, once it has adopted the link. */
    interface Owner {
        @Nullable
        Answers conversation(int number);

        void linkLost(Outcome why);
    }

    static final long FOREVER = Long.MAX_VALUE;

    private static final long BURST_NANOS = 20_000;
    private static final long HABIT_NANOS = 50_000_000;
    private static final int HABIT_CLOSES = 100;

    /** Receipts wait for this many of the attendant's visits, so that those of many conversations share a write. */
    private static final int PATIENT_VISITS = 4;

    final Outbox outbox;
    final ChannelWriter writer;
    final String address;

    /** Queues that can be opened again without waiting for the answer, and whether each is shared. */
    final Map<String, Boolean> resolved = new HashMap<>();

    /** Receivers that may be holding messages which their application is not asking for. */
    final Set<Receiver> holders = new HashSet<>();

    private final ChannelLock lock;
    private final Wire wire;
    private final long heartbeatNanos;
    private final AnswerReader reader = new AnswerReader(new Inbound());
    private final Set<Condition> followers = new LinkedHashSet<>();
    private final Attendant attendant;

    private @Nullable Owner owner;
    private @Nullable Welcome welcome;
    private @Nullable Outcome failure;
    private @Nullable Condition leader;
    private boolean reading;
    private boolean readSinceVisit;
    private boolean roused;
    private boolean hurried;
    private long heardAtNanos = System.nanoTime();
    private long sentSoonAtNanos = heardAtNanos - BURST_NANOS;
    private long beatAtNanos = heardAtNanos;
    private long closedAtNanos = heardAtNanos;
    private int habitualCloses;
    private int patience = PATIENT_VISITS;

    /** By the wall clock, since the other stops while a machine sleeps. */
    private long aliveAtMillis = System.currentTimeMillis();

    Link(ChannelLock lock, Wire wire, String address, int heartbeatMillis) throws IOException {
        this.lock = lock;
        this.wire = wire;
        this.address = address;
        this.heartbeatNanos = TimeUnit.MILLISECONDS.toNanos(heartbeatMillis);
        this.outbox = new Outbox(wire, lock);
        this.writer = new ChannelWriter(outbox::encoder);
        this.attendant = Attendant.adopt(this, heartbeatMillis);
    }

    void signIn(Hello hello, int timeoutMillis) throws MqException {
        try (var _ = lock.hold()) {
            writer.hello(hello);
            send(Urgency.NOW);
            long timeoutNanos = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
            if (await(lock.newCondition(), () -> welcome != null, timeoutNanos, false)) return;
            broken(new IOException("no answer in " + timeoutMillis + " ms"));
            throw new MqException(Objects.requireNonNull(failure));
        }
    }

    Welcome welcome() {
        return Objects.requireNonNull(welcome);
    }

    /** If the link has failed already, the owner is told at once. */
    void belongTo(Owner newOwner) {
        owner = newOwner;
        if (failure != null) newOwner.linkLost(failure);
    }

    boolean isOpen() {
        return failure == null;
    }

    /** Drops the socket, and tells nobody. */
    void close() {
        try (var _ = lock.hold()) {
            owner = null;
            fail(Reason.HCONN_ERROR.because("closed"));
        }
    }

    /** Whether so long has passed that the queue manager may no longer remember this link's conversations. */
    boolean mayBeForgotten() {
        return System.currentTimeMillis() - aliveAtMillis > Limits.OUTCOME_MILLIS / 2;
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

    /** A close is prompt, since an administrator may be waiting for it, unless the application keeps opening and closing. */
    Urgency urgencyOfClose() {
        long previous = closedAtNanos;
        closedAtNanos = System.nanoTime();
        habitualCloses = closedAtNanos - previous < HABIT_NANOS ? Math.min(HABIT_CLOSES, habitualCloses + 1) : 0;
        return habitualCloses == HABIT_CLOSES ? Urgency.LATER : Urgency.SOON;
    }

    void flushThrough(long mark) {
        try {
            if (isOpen()) outbox.flushThrough(mark);
        } catch (IOException e) {
            broken(e);
        }
    }

    /**
     * Reads, or waits for whoever is reading, until {@code done}. Returns false at the timeout, at the link's end or, if
     * {@code interruptible}, at an interrupt. Either way the thread's interrupt status is kept.
     */
    boolean await(Condition changed, BooleanSupplier done, long timeoutNanos, boolean interruptible) {
        long start = timeoutNanos == FOREVER ? 0 : System.nanoTime();
        boolean interrupted = false;
        try {
            for (long left = timeoutNanos; !done.getAsBoolean(); ) {
                interrupted |= Thread.interrupted();
                if (!isOpen() || left <= 0 || (interrupted && interruptible)) return false;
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
    boolean attend() {
        try (var _ = lock.hold()) {
            boolean unread = !reading && !readSinceVisit;
            if (unread) readNow();
            readSinceVisit = false;
            long now = System.nanoTime();
            holders.removeIf(receiver -> !receiver.attend(now));
            if (outbox.isEmpty()) patience = PATIENT_VISITS;
            else if (--patience <= 0) flush(false);
            roused = isOpen() && (!holders.isEmpty() || !outbox.isEmpty() || !(unread || reading));
            watch(!roused && !reading);
            return roused;
        }
    }

    void readUnattended() {
        try (var _ = lock.hold()) {
            if (reading || roused) watch(false);
            else readNow();
        }
    }

    void flushHurried() {
        try (var _ = lock.hold()) {
            hurried = false;
            flush(false);
        }
    }

    void keepAlive() {
        try (var _ = lock.hold()) {
            if (mayBeForgotten()) broken(new IOException("this process was suspended"));
            if (!isOpen()) return;
            if (System.nanoTime() - heardAtNanos < 2 * heartbeatNanos) aliveAtMillis = System.currentTimeMillis();
            // After a pause of this process, the peer's heartbeats may be lying unread.
            if (isSilent() && !reading) readNow();
            long now = System.nanoTime();
            if (isSilent() && now - beatAtNanos < 2 * heartbeatNanos) {
                broken(new IOException(
                        "no heartbeat for " + TimeUnit.NANOSECONDS.toMillis(now - heardAtNanos) + " ms"));
            } else if (now - beatAtNanos >= heartbeatNanos / 2 && welcome != null) {
                beatAtNanos = now;
                writer.heartbeat();
                flush(false);
            }
        }
    }

    void broken(Exception cause) {
        try (var _ = lock.hold()) {
            fail(Reason.CONNECTION_BROKEN.because(Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
        }
    }

    /** Has the attendant write at its next visit, since someone else may be waiting for what is in the outbox. */
    void sendLate() {
        patience = 0;
        rouse();
    }

    void rouse() {
        if (roused || !isOpen()) return;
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
            int holds = lock.letGo();
            try {
                arrived = wire.read(timeoutNanos);
            } finally {
                lock.retake(holds);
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
            patience = outbox.isEmpty() ? PATIENT_VISITS : 0;
        } catch (IOException e) {
            // The queue manager may have said why before it hung up.
            if (!reading) readNow();
            broken(e);
        }
    }

    private void watch(boolean on) {
        try {
            if (isOpen()) wire.watch(attendant, this, on);
        } catch (IOException e) {
            broken(e);
        }
    }

    private void fail(Outcome why) {
        if (!isOpen()) return;
        failure = why;
        followers.forEach(Condition::signalAll);
        try {
            wire.close();
        } catch (IOException e) {
            System.getLogger(Link.class.getName()).log(Level.DEBUG, "Could not close the socket to " + address, e);
        }
        attendant.release(this);
        if (owner != null) owner.linkLost(why);
    }

    private final class Inbound implements AnswerReader.Listener {
        @Override
        public void welcome(Welcome received) {
            welcome = received;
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
        public @Nullable Answers conversation(int number) {
            return owner == null ? null : owner.conversation(number);
        }
    }
}
