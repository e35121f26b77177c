package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One get, browse or borrow, from the verb until its last message: it searches, waits, claims, loads and sends. */
final class Getter {
    enum Mode {
        BROWSE,
        BORROW,
        SYNCPOINT,
        NO_SYNCPOINT,
        SYNCPOINT_IF_PERSISTENT
    }

    /** How long a get that found nothing waits for read-ahead to come back from a client that does not answer. */
    private static final long RECALL_MILLIS = 250;

    private static final int PAGE_MESSAGES = 256;

    final int call;
    final Mode mode;
    final GetOptions how;
    final @Nullable Search search;

    private final Handle handle;
    private final LocalQueue queue;
    private final boolean oneAhead;

    /** Whether it is a browse that shows as many as it finds at one go. */
    private final boolean paging;

    /** Whether it hides what it finds from other gets, as all do but a browse with no lock. */
    final boolean claims;

    private final Consumer<Outcome> resume = this::resume;

    /** Found, but waiting for the disk or the delivery mark. */
    private final ArrayDeque<Claim> unsent = new ArrayDeque<>(2);

    private Waiters.@Nullable Place place;
    private Schedule.@Nullable Timer timer;
    private long waitMillis;
    private int unsentBytes;
    private int window;
    private boolean idle = true;
    private boolean answered;
    private boolean overdue;
    private boolean recalling;
    private boolean recalled;
    private boolean blocked;
    private boolean ended;
    private boolean pageClosed;

    Getter(Handle handle, int call, Mode mode, @Nullable Search search, GetOptions how, int window) {
        this.how = how;
        this.claims = mode != Mode.BROWSE || how.has(MQGMO_LOCK);
        this.paging = how.has(Verbs.AND_FOLLOWING);
        this.handle = handle;
        this.queue = handle.queue;
        this.call = call;
        this.mode = mode;
        this.search = search;
        this.waitMillis = how.waitMillis();
        this.overdue = waitMillis == 0;
        this.oneAhead = window == Verbs.ONE_AHEAD;
        this.window = oneAhead ? 1 : Math.max(0, Math.min(window, Limits.MAX_READ_AHEAD_MESSAGES));
        queue.dispatcher.getters.add(this);
        if (this.window > 0) queue.dispatcher.streams.add(this);
    }

    /** Finds and sends what it can, then waits if it wants more. */
    void run() {
        stopWaiting();
        Outcome refusal = Outcome.OK;
        for (int work = 0; wantsMore(); work++) {
            refusal = handle.refusal(mode, unsent.size());
            if (refusal.failed()) break;
            if (work == Limits.MAX_READ_AHEAD_MESSAGES + Schedule.SLICE) {
                queue.context.schedule().nextTurn(this::run);
                break;
            }
            long position = next();
            if (position == Position.END && !(paging && !unsent.isEmpty())) await();
            if (position == Position.END || position == Search.PAUSED) break;
            if (!queue.expiry.discardIfDue(position)) accept(position, null);
        }
        pageClosed |= paging && !unsent.isEmpty();
        send();
        if (refusal.failed() && unsent.isEmpty()) refuse(refusal);
    }

    /** Makes an available message this get's next. {@link #run} sends it. */
    void accept(long position, @Nullable Message known) {
        Claim claim = claims ? queue.claim(position) : queue.look(position);
        if (claims) queue.lent++;
        accept(claim, known);
    }

    /** The same for one that has been claimed already. */
    void accept(Claim claim, @Nullable Message known) {
        boolean whole = known != null && known.encoded().length == claim.length;
        Message resident = whole ? known : queue.context.bodies().resident(claim.position);
        claim.message = resident == null ? known : resident;
        if (search == null) queue.examined++;
        claim.examined = search == null ? 1 : search.takeExamined();
        unsent.add(claim);
        unsentBytes += claim.length;
        idle = false;
    }

    /** The client has taken some loans, or has run out. */
    void replenish(int newWindow, boolean nowIdle) {
        if (window == 0) return;
        if (oneAhead) {
            if (answered) finish();
            // Whoever recalled the message learns that it has been received.
            if (answered && recalled) queue.dispatcher.release(List.of());
            return;
        }
        window = Math.max(1, Math.min(newWindow, Limits.MAX_READ_AHEAD_MESSAGES));
        // A message on its way to the client ends its idleness, though the client cannot know yet.
        idle = nowIdle && handle.loans.isEmpty() && unsent.isEmpty();
        if (place == null || place.isIdle() != idle || !wantsMore()) run();
    }

    void stopWaiting() {
        if (place == null) return;
        queue.dispatcher.waiters.remove(place);
        place = null;
        if (search == null) return;
        search.waiting = false;
        search.skipBelow(queue.dispatcher.offeredBelow());
    }

    boolean holdsMatchFor(Getter other) {
        Search theirs = other.search;
        for (Claim loan : handle.loans) {
            if (theirs == null || loan.message == null || theirs.selector.matches(loan.message)) return true;
        }
        return !unsent.isEmpty() && answered;
    }

    /** Stops reading ahead, and asks the client to give back what it has. */
    void recall() {
        if (recalled) return;
        recalled = true;
        stopWaiting();
        handle.conversation.answers.recalled(call, handle.number);
    }

    /** Fails the call or, if that has had its first message, recalls it: the client then asks again and is told why. */
    void end(Outcome why) {
        if (ended) return;
        if (answered && !paging) {
            recall();
            return;
        }
        handle.conversation.answers.done(call, answered ? Outcome.OK : why);
        release(abandon());
    }

    boolean isAnswered() {
        return answered;
    }

    /** The client has stopped waiting. */
    void cancel() {
        if (answered && !paging) return;
        handle.conversation.answers.done(
                call, answered ? Outcome.OK : Reason.NO_MSG_AVAILABLE.because("the wait was cancelled"));
    }

    /** Ends silently, and returns the claims that were never sent. */
    List<Claim> abandon() {
        finish();
        return dropUnsent();
    }

    private boolean wantsMore() {
        if (ended || recalled) return false;
        if (!answered && unsent.isEmpty()) return true;
        return (paging ? !pageClosed && unsent.size() < PAGE_MESSAGES : handle.loans.size() + unsent.size() < window)
                && handle.loanBytes + unsentBytes < Limits.MAX_READ_AHEAD_BYTES;
    }

    private long next() {
        if (handle.conversation.deferPastBackouts(this::run)) return Search.PAUSED;
        if (queue.dispatcher.isReleasing()) {
            queue.dispatcher.watch(this);
            return Search.PAUSED;
        }
        long floor = mode != Mode.BROWSE ? 0 : unsent.isEmpty() ? handle.browseFrom() : unsent.getLast().position + 1;
        return search == null ? queue.firstFrom(floor) : search.next(floor, resume);
    }

    private void resume(Outcome outcome) {
        if (!outcome.failed()) run();
        else if (unsent.isEmpty()) refuse(outcome);
    }

    /** Nothing matches now. */
    private void await() {
        if (!answered && unsent.isEmpty()) {
            if (overdue && !awaitRecall()) {
                end(Reason.NO_MSG_AVAILABLE.because(
                        search == null
                                ? queue.name() + " has no message"
                                : "no message on " + queue.name() + " matches"));
                return;
            }
            if (timer == null && waitMillis > 0)
                timer = queue.context.schedule().after(waitMillis, this::timeUp);
        }
        if (mode == Mode.BROWSE || recalling) queue.dispatcher.watch(this);
        if (mode == Mode.BROWSE) return;
        place = queue.dispatcher.waiters.add(this, idle);
        if (search != null) search.waiting = true;
    }

    /** "No message" would be untrue while one lies unreceived in another consumer's read-ahead. */
    private boolean awaitRecall() {
        if ((recalling && waitMillis == 0) || !queue.dispatcher.recallFor(this)) return false;
        if (!recalling) waitMillis = RECALL_MILLIS;
        recalling = true;
        return true;
    }

    private void timeUp() {
        timer = null;
        waitMillis = 0;
        overdue = true;
        run();
    }

    /** Loans that are out are used up first, so that a failure further down the queue does not block them. */
    private void refuse(Outcome why) {
        if (!answered || handle.loans.isEmpty()) end(why);
    }

    void send() {
        send(false);
    }

    /** A short message that has just been read goes out even if the client has no room. A long one is read again when it has. */
    private void send(boolean justLoaded) {
        while (!blocked
                && !unsent.isEmpty()
                && ((justLoaded && unsent.element().length <= Limits.MAX_WHOLE_BYTES)
                        || handle.conversation.answers.hasRoom(unsent.element().length))) {
            Claim claim = unsent.element();
            Message message = claim.whole();
            boolean mayReturn = mode != Mode.BROWSE && mode != Mode.NO_SYNCPOINT;
            if (mayReturn && claim.isPersistent() && !queue.redeliveries.isMarked()) {
                blocked = true;
                handle.conversation.answers.found(call);
                queue.redeliveries.mark(this::unblock);
            } else if (message == null) {
                load();
            } else {
                unsent.remove();
                unsentBytes -= claim.length;
                answered = true;
                recalling = false;
                if (window == 0 && !paging) finish();
                else cancelTimer();
                handle.deliver(this, claim, message);
                if (paging && unsent.isEmpty()) end(Outcome.OK);
            }
        }
        if (blocked || unsent.isEmpty()) return;
        for (Claim waiting : unsent) {
            if (waiting.length > Limits.MAX_WHOLE_BYTES) waiting.dropBody();
        }
    }

    private void load() {
        if (!claims && forgetGone()) return;
        blocked = true;
        int bytes = unsentBytes;
        if (!queue.context.memory().startLoading(bytes, this::unblock)) return;
        List<Claim> unread = new ArrayList<>();
        for (Claim claim : unsent) {
            if (claim.whole() == null) unread.add(claim);
        }
        long[] positions = new long[unread.size()];
        for (int i = 0; i < positions.length; i++) positions[i] = unread.get(i).position;
        queue.context.bodies().read(positions, false, read -> {
            queue.context.memory().finishLoading(bytes);
            if (ended) return;
            blocked = false;
            for (int i = 0; i < read.messages().size(); i++)
                unread.get(i).message = read.messages().get(i);
            if (!read.messages().isEmpty()) {
                send(true);
                return;
            }
            stopWaiting();
            List<Claim> claims = dropUnsent();
            refuse(read.outcome());
            release(claims);
        });
    }

    /** A browse hides nothing, so what it found may have been got while it waited for room. Says whether any was. */
    private boolean forgetGone() {
        if (!unsent.removeIf(claim -> !queue.has(claim.position))) return false;
        unsentBytes = unsent.stream().mapToInt(claim -> claim.length).sum();
        if (!unsent.isEmpty()) return true;
        pageClosed = false;
        if (answered || how.has(MQGMO_BROWSE_MSG_UNDER_CURSOR))
            end(Reason.NO_MSG_UNDER_CURSOR.because("the message has gone from " + queue.name()));
        else run();
        return true;
    }

    private void unblock() {
        blocked = false;
        send();
    }

    private List<Claim> dropUnsent() {
        if (unsent.isEmpty()) return List.of();
        List<Claim> dropped = claims ? List.copyOf(unsent) : List.of();
        // The search has passed a message that the browse never showed.
        if (!claims && search != null) unsent.forEach(claim -> search.rewindTo(claim.position));
        queue.lent -= dropped.size();
        unsent.clear();
        unsentBytes = 0;
        return dropped;
    }

    private void release(List<Claim> claims) {
        if (!claims.isEmpty()) queue.dispatcher.release(claims);
    }

    private void finish() {
        if (ended) return;
        ended = true;
        stopWaiting();
        cancelTimer();
        queue.dispatcher.forget(this);
        if (window > 0) queue.dispatcher.streams.remove(this);
        handle.finished(this);
    }

    private void cancelTimer() {
        if (timer != null) queue.context.schedule().cancel(timer);
        timer = null;
    }
}
