package dev.waybill.client;

import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gets messages under syncpoint, reading ahead as far as the application's speed justifies. A message joins the unit
 * of work only when it is handed over; until then it is on loan, and goes back if the application stays away.
 */
public final class Receiver implements AutoCloseable {
    private static final long HOLD_NANOS = 40_000_000;

    private record Loan(Delivery delivery, long arrivedAtNanos) {
        boolean isStale(long nowNanos) {
            long heldNanos = nowNanos - arrivedAtNanos;
            long remaining = delivery.remainingMillis();
            return heldNanos > HOLD_NANOS
                    || (remaining != Mqi.MQEI_UNLIMITED && TimeUnit.NANOSECONDS.toMillis(heldNanos) >= remaining);
        }
    }

    private final Conversation conversation;
    private final QueueHandle queue;
    private final List<Receiver> alone = List.of(this);
    private final ArrayDeque<Loan> loans = new ArrayDeque<>();
    private final Pace pace = new Pace();

    /** The borrow that may still deliver, if any. */
    private int call = Verbs.NO_ANSWER;

    /** The window that the queue manager was last told; 0 while asking for one message at a time. */
    private int window;

    /** What was reported as taken, in frames that are still in the outbox. The queue manager counts it as on loan. */
    private int unsentTaken;

    private long unsentBytes;
    private long unsentMark;

    private boolean firstAnswerDue;
    private boolean reportedIdle;
    private boolean recalled;
    private @Nullable Outcome refusal;
    private boolean waiting;
    private boolean holding;
    private boolean working;
    private long leftAtNanos;
    private int taken;
    private int takenBytes;
    private int acknowledged;

    Receiver(Conversation conversation, QueueHandle queue) {
        this.conversation = conversation;
        this.queue = queue;
        conversation.receivers.put(queue.number(), this);
    }

    /**
     * Returns the next message, or null if none came in time, the thread was interrupted, this receiver was closed or
     * {@link QueueManager#wakeUp} was called.
     *
     * @param waitMillis 0 for no wait, or {@link Mqi#MQWI_UNLIMITED}
     */
    public @Nullable Delivery receive(long waitMillis) throws MqException {
        try (var _ = conversation.hold(Verb.GET, queue.name())) {
            conversation.checkUsable();
            conversation.throwLateRefusal();
            queue.checkNotClosed();
            return ReceiveWait.first(conversation, alone, waitMillis) == null ? null : handOver();
        }
    }

    /** Any thread may call this. What was received stays in the unit of work. */
    @Override
    public void close() throws MqException {
        try (var _ = conversation.hold(Verb.CLOSE, queue.name())) {
            if (conversation.receivers.remove(queue.number()) == null) return;
            // Whoever gets from the queue next must find the loans back in their places.
            boolean mayHoldLoans = mayHoldLoans();
            if (conversation.isUsable()) giveBack();
            if (waiting) conversation.wake();
            queue.close(mayHoldLoans);
        }
    }

    boolean isClosed() {
        return queue.isClosed();
    }

    boolean mayHoldLoans() {
        return call != Verbs.NO_ANSWER || !loans.isEmpty();
    }

    /** The application has come back for more. */
    void returned(long nowNanos, boolean forAnyTime) {
        boolean keepingUp = !working || pace.record(nowNanos - leftAtNanos);
        working = false;
        Loan next = loans.peek();
        if (next != null && nowNanos - next.arrivedAtNanos() > HOLD_NANOS) pace.reset();
        // A borrow left from an earlier wait would not end when this one must.
        if (recalled || !keepingUp || (firstAnswerDue && !forAnyTime) || (next != null && next.isStale(nowNanos)))
            giveBack();
    }

    boolean borrowsWith(int number) {
        return number == call;
    }

    boolean hasRunDry() {
        return window > 0 && loans.isEmpty();
    }

    boolean hasMessage() {
        return !loans.isEmpty();
    }

    /** Whether the queue manager will soon stop lending unless it hears what was taken. */
    boolean needsReport() {
        if (window == 0) return false;
        forgetReportsIfSent();
        return 2 * (taken + unsentTaken) >= window || 2 * (takenBytes + unsentBytes) >= Limits.MAX_READ_AHEAD_BYTES;
    }

    /** Makes sure that the queue manager will send the next message, and says how soon it must hear of that. */
    Urgency ask(long waitMillis) {
        waiting = true;
        if (call == Verbs.NO_ANSWER) {
            borrow(waitMillis, pace.window());
            return Urgency.NOW;
        }
        Urgency urgency = needsReport() ? Urgency.NOW : Urgency.LATER;
        conversation.receipts.report(true);
        if (!reportedIdle && window > 0) tell(0, true);
        return urgency;
    }

    /** Borrows the next message before the application has asked for it. */
    void askEarly() {
        long now = System.nanoTime();
        if (working) pace.record(now - leftAtNanos);
        working = false;
        borrow(Mqi.MQWI_UNLIMITED, Verbs.ONE_AHEAD);
        stoppedWaiting(now);
    }

    /** Adds to the outbox the end of a receiver that the application never had. */
    void withdraw() {
        giveBack();
        conversation.verbs.close(Verbs.NO_ANSWER, queue.number());
        conversation.link().rouse();
    }

    void forget() {
        cutOff();
        conversation.receivers.remove(queue.number());
        conversation.handles.remove(queue);
    }

    /** Whether the queue manager is timing the wait, and will say when it is over. */
    boolean isAnswerDue() {
        return firstAnswerDue;
    }

    boolean needsAttention() {
        return hasMessage() || call == Verbs.NO_ANSWER;
    }

    /** Throws why the last borrow failed, or returns whether it ended with no message. */
    boolean cameBackEmpty() throws MqException {
        Outcome outcome = refusal;
        refusal = null;
        if (outcome != null && outcome.reason() != Reason.NO_MSG_AVAILABLE) throw new MqException(outcome);
        return outcome != null;
    }

    void stoppedWaiting(long nowNanos) {
        waiting = false;
        refusal = null;
        leftAtNanos = nowNanos;
        hold();
    }

    Delivery handOver() {
        Delivery delivery = loans.remove().delivery();
        conversation.got(queue.name());
        taken++;
        takenBytes += delivery.message().length();
        working = true;
        reportedIdle = false;
        conversation.work.got(delivery.message(), queue.isShared());
        conversation.receipts.handedOver(this, delivery.message().isPersistent());
        if (window == 0) {
            call = Verbs.NO_ANSWER;
            conversation.receipts.report(false);
            conversation.link().rouse();
        }
        if (recalled) giveBack();
        return delivery;
    }

    void acknowledged() {
        acknowledged = taken;
    }

    void reportAcknowledged(boolean finished) {
        if (acknowledged > 0) tell(acknowledged, finished && acknowledged == taken);
    }

    void reportTaken(boolean finished) {
        if (taken > 0) tell(taken, finished);
    }

    /** Adds to the outbox the return of every loan, and the end of any wait or read-ahead. */
    void giveBack() {
        refusal = null;
        recalled = false;
        if (!mayHoldLoans()) return;
        conversation.receipts.report(false);
        conversation.verbs.giveBack(queue.number());
        loans.clear();
        call = Verbs.NO_ANSWER;
        window = 0;
        firstAnswerDue = false;
        conversation.link().sendLate();
    }

    /** The attendant's visit. Returns whether another is needed. */
    boolean attend(long nowNanos) {
        if (isHolding() && nowNanos - leftAtNanos > HOLD_NANOS) {
            pace.reset();
            giveBack();
            if (conversation.expectedReply.isUnclaimed(this)) conversation.expectedReply.abandon();
        }
        holding = isHolding();
        return holding;
    }

    void lent(int borrow, Delivery delivery) {
        if (borrow != call) return;
        loans.add(new Loan(delivery, conversation.link().heardAtNanos()));
        firstAnswerDue = false;
    }

    /** With no outcome, the borrow is simply made again. */
    void refused(int borrow, @Nullable Outcome outcome) {
        if (borrow != call) return;
        call = Verbs.NO_ANSWER;
        window = 0;
        firstAnswerDue = false;
        // A receive that starts later asks again, since the answer may have changed.
        if (waiting) refusal = outcome;
    }

    void cutOff() {
        refused(call, null);
        loans.clear();
        taken = 0;
        takenBytes = 0;
        acknowledged = 0;
        holding = false;
    }

    /** An application that is waiting has its message first, or receivers could recall one from each other for ever. */
    void recalled(int borrow) {
        if (borrow != call) return;
        if (waiting && hasMessage()) recalled = true;
        else giveBack();
    }

    private void borrow(long waitMillis, int ahead) {
        conversation.receipts.report(true);
        call = conversation.nextNumber();
        window = Math.max(0, ahead);
        firstAnswerDue = true;
        reportedIdle = true;
        conversation.verbs.borrow(call, queue.number(), waitMillis, ahead);
    }

    private boolean isHolding() {
        return !waiting && (mayHoldLoans() || conversation.expectedReply.isUnclaimed(this));
    }

    private void hold() {
        if (holding || !mayHoldLoans()) return;
        holding = true;
        conversation.link().holders.add(this);
        conversation.link().rouse();
    }

    private void forgetReportsIfSent() {
        if (conversation.link().outbox.isStillFilling(unsentMark)) return;
        unsentTaken = 0;
        unsentBytes = 0;
    }

    private void tell(int count, boolean finished) {
        if (window > 0) window = Math.max(1, pace.window());
        reportedIdle = finished && loans.isEmpty();
        forgetReportsIfSent();
        conversation.verbs.take(queue.number(), count, window, reportedIdle);
        unsentMark = conversation.link().outbox.mark();
        unsentTaken += count;
        unsentBytes += takenBytes;
        taken -= count;
        takenBytes = 0;
        acknowledged = 0;
    }
}
