package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_ACCEPT_TRUNCATED_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;

import dev.waybill.engine.Getter.Mode;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue as one conversation has it open: its selector, its browse cursor, its current get and its loans. */
final class Handle {
    private static final int BROWSING = MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT | MQGMO_BROWSE_MSG_UNDER_CURSOR;
    private static final int UNDER_CURSOR = MQGMO_MSG_UNDER_CURSOR | MQGMO_BROWSE_MSG_UNDER_CURSOR;
    private static final int CURSOR = BROWSING | UNDER_CURSOR;
    private static final int SYNCPOINT = MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT;
    private static final long NOT_BROWSED = -1;

    final Conversation conversation;
    final int number;
    final LocalQueue queue;
    final int options;
    final ArrayDeque<Claim> loans = new ArrayDeque<>(1);
    int loanBytes;

    private final @Nullable Selector selector;
    private @Nullable Search getSearch;
    private @Nullable Search browseSearch;
    private @Nullable Getter getter;
    private long browsed = NOT_BROWSED;

    /** The message under the cursor, if this handle has hidden it from the others. */
    private @Nullable Claim locked;

    /** Whether the get in progress took over the lock only to read the message again. */
    private boolean unlockAfter;

    private boolean wasLocked;

    /** What else ends with it: a temporary queue that it made, or its use of a subscription. */
    Runnable onClose = () -> {};

    boolean madeQueue;

    Handle(Conversation conversation, int number, LocalQueue queue, int options, @Nullable Selector selector) {
        this.conversation = conversation;
        this.number = number;
        this.queue = queue;
        this.options = options;
        this.selector = selector;
    }

    /** Returns why the get cannot start. Otherwise the get gives its own answer. */
    Outcome get(int call, GetOptions get) {
        if (!isValid(get))
            return Reason.OPTIONS_ERROR.because("get options " + get.options() + " for " + queue.name()
                    + " are unknown or contradict each other; a browse cannot be under syncpoint");
        if (get.has(CURSOR | MQGMO_UNLOCK) && (options & Mqi.MQOO_BROWSE) == 0) {
            return Reason.NOT_OPEN_FOR_BROWSE.because("open " + queue.name() + " with MQOO_BROWSE");
        }
        if (get.has(MQGMO_UNLOCK)) {
            conversation.answers.done(
                    call,
                    unlock() ? Outcome.OK : Reason.NO_MSG_LOCKED.because("this handle has no lock on " + queue.name()));
            return Outcome.OK;
        }
        Mode mode = modeOf(get);
        Outcome refusal = checkStart(mode);
        if (refusal.failed()) return refusal;
        if (get.has(UNDER_CURSOR)) return getUnderCursor(call, mode, get);
        if (mode == Mode.BROWSE) unlock();
        if (get.has(MQGMO_BROWSE_FIRST)) resetBrowse();
        try {
            start(new Getter(this, call, mode, searchFor(mode, get), get, 0));
        } catch (InvalidSelector e) {
            return Reason.SELECTOR_SYNTAX_ERROR.because(String.valueOf(e.getMessage()));
        }
        return Outcome.OK;
    }

    Outcome borrow(int call, long waitMillis, int window) {
        Outcome refusal = checkStart(Mode.BORROW);
        if (refusal.failed()) return refusal;
        start(new Getter(
                this, call, Mode.BORROW, ownSearch(Mode.BORROW), GetOptions.DEFAULT.waiting(waitMillis), window));
        return Outcome.OK;
    }

    void take(int count, int window, boolean idle) {
        if (count < 0 || count > loans.size()) {
            throw new MalformedException("a take of " + count + " messages where " + loans.size() + " are on loan");
        }
        for (int i = 0; i < count; i++) conversation.work().add(endLoan());
        if (getter != null) getter.replenish(window, idle);
    }

    void giveBack() {
        if (getter != null) getter.cancel();
        boolean hadGetter = getter != null;
        List<Claim> claims = new ArrayList<>(getter == null ? List.of() : getter.abandon());
        while (!loans.isEmpty()) claims.add(endLoan());
        // Even with nothing to release, a get may be waiting to hear that this handle's recall is over.
        if (hadGetter || !claims.isEmpty()) queue.dispatcher.release(claims);
    }

    /** The client is gone, so nobody can say which loans its application saw. The oldest is the likeliest. */
    void surrenderTo(UnitOfWork work) {
        if (getter != null) getter.abandon().forEach(work::addUnseen);
        if (!loans.isEmpty()) work.add(endLoan());
        while (!loans.isEmpty()) work.addPerhapsSeen(endLoan());
    }

    void roomAgain() {
        if (getter != null) getter.send();
    }

    void stopWaiting() {
        if (getter != null) getter.stopWaiting();
    }

    void close() {
        giveBack();
        if (getSearch != null) getSearch.close();
        unlock();
        resetBrowse();
        queue.openers.close(options);
        onClose.run();
    }

    /** Why one more message cannot be had, with so many already found and not yet sent. */
    Outcome refusal(Mode mode, int unsent) {
        if (queue.settings.getInhibited()) return inhibited(queue.name());
        if (conversation.mustStop()) return Engine.QUIESCING;
        return mode == Mode.BROWSE || mode == Mode.NO_SYNCPOINT
                ? Outcome.OK
                : conversation.roomFor(loans.size() + unsent);
    }

    static Outcome inhibited(String queue) {
        return Reason.GET_INHIBITED.because(queue + " has GET(DISABLED); alter it to GET(ENABLED)");
    }

    String selectorText() {
        return selector == null ? "" : selector.text();
    }

    long browseFrom() {
        return browsed + 1;
    }

    void deliver(Getter from, Claim claim, Message message) {
        Delivery delivery = deliveryOf(claim, message, from.how);
        claim.dropBody();
        if (delivery.warning() == Reason.TRUNCATED_MSG_FAILED) {
            leave(from, claim, delivery);
            return;
        }
        queue.gets++;
        if (from.mode == Mode.BROWSE) {
            browsed = claim.position;
            if (from.claims) locked = claim;
        } else if (from.mode == Mode.BORROW) {
            loans.add(claim);
            loanBytes += claim.length;
        } else {
            queue.lent--;
            if (from.mode == Mode.NO_SYNCPOINT
                    || (from.mode == Mode.SYNCPOINT_IF_PERSISTENT && !message.isPersistent())) {
                // Removed for good before it is sent, so that no crash can deliver it twice.
                UnitOfWork own = new UnitOfWork();
                own.add(claim);
                conversation.answers.found(from.call);
                conversation.commit(own, from.call, () -> conversation.answers.delivered(from.call, number, delivery));
                return;
            }
            conversation.work().add(claim);
        }
        conversation.answers.delivered(from.call, number, delivery);
        if (unlockAfter) unlock();
    }

    void finished(Getter done) {
        getter = null;
        Search search = done.search;
        if (search != null && search != getSearch && search != browseSearch) search.close();
    }

    private Delivery deliveryOf(Claim claim, Message message, GetOptions how) {
        long remaining =
                Reports.remainingMillis(message, queue.context.schedule().wallMillis());
        Delivery whole = new Delivery(
                message,
                queue.redeliveries.backoutCount(claim.position),
                queue.redeliveries.isRedelivery(claim.position),
                remaining,
                claim.examined);
        if (message.bodyLength() <= how.bufferLength()) return whole;
        return whole.with(
                message.toBuilder()
                        .body(message.encoded(), message.headerLength(), how.bufferLength())
                        .build(),
                how.has(MQGMO_ACCEPT_TRUNCATED_MSG) ? Reason.TRUNCATED_MSG_ACCEPTED : Reason.TRUNCATED_MSG_FAILED);
    }

    /** The buffer was too short, so the message and the cursor stay as they were. */
    private void leave(Getter from, Claim claim, Delivery part) {
        conversation.answers.delivered(from.call, number, part);
        if (from.claims && from.how.has(UNDER_CURSOR) && wasLocked) {
            locked = claim;
            unlockAfter = false;
        } else if (from.claims) {
            queue.lent--;
            queue.dispatcher.release(List.of(claim));
        } else if (from.search != null) {
            from.search.rewindTo(claim.position);
        }
    }

    /** Returns whether there was a lock. */
    private boolean unlock() {
        Claim claim = locked;
        locked = null;
        unlockAfter = false;
        if (claim == null) return false;
        queue.lent--;
        queue.dispatcher.release(List.of(claim));
        return true;
    }

    private static boolean isValid(GetOptions get) {
        if (get.has(Verbs.AND_FOLLOWING))
            return get.options() == (Verbs.AND_FOLLOWING | MQGMO_BROWSE_NEXT)
                    && get.bufferLength() == Integer.MAX_VALUE;
        int anyGet = MQGMO_NO_SYNCPOINT | MQGMO_FAIL_IF_QUIESCING;
        if (get.has(MQGMO_UNLOCK)) return !get.has(~(anyGet | MQGMO_UNLOCK));
        return Integer.bitCount(get.options() & CURSOR) <= 1
                && Integer.bitCount(get.options() & (SYNCPOINT | MQGMO_NO_SYNCPOINT)) <= 1
                && !get.has(get.has(BROWSING) ? SYNCPOINT : MQGMO_LOCK)
                && !get.has(~(anyGet | CURSOR | SYNCPOINT | MQGMO_LOCK | MQGMO_ACCEPT_TRUNCATED_MSG))
                && get.bufferLength() >= 0;
    }

    private static Mode modeOf(GetOptions get) {
        if (get.has(BROWSING)) return Mode.BROWSE;
        if (get.has(MQGMO_SYNCPOINT)) return Mode.SYNCPOINT;
        return get.has(MQGMO_SYNCPOINT_IF_PERSISTENT) ? Mode.SYNCPOINT_IF_PERSISTENT : Mode.NO_SYNCPOINT;
    }

    private Outcome checkStart(Mode mode) {
        if (mode != Mode.BROWSE && (options & Openers.INPUT) == 0) {
            return Reason.NOT_OPEN_FOR_INPUT.because("open " + queue.name() + " with one of the MQOO_INPUT options");
        }
        if (getter != null) return Reason.CALL_IN_PROGRESS.because("this handle to " + queue.name() + " is in a get");
        return refusal(mode, 0);
    }

    private void start(Getter next) {
        getter = next;
        next.run();
    }

    private Outcome getUnderCursor(int call, Mode mode, GetOptions get) {
        if (locked != null && locked.expiresAtMillis <= queue.context.schedule().wallMillis()) unlock();
        Claim mine = locked;
        if (mine == null && (browsed == NOT_BROWSED || !queue.has(browsed) || queue.expiry.discardIfDue(browsed))) {
            return Reason.NO_MSG_UNDER_CURSOR.because("nothing was browsed on " + queue.name() + ", or it has gone");
        }
        locked = null;
        wasLocked = mine != null;
        unlockAfter = wasLocked && !get.has(MQGMO_LOCK);
        Getter next = new Getter(
                this, call, mode, null, (wasLocked ? get.withOptions(get.options() | MQGMO_LOCK) : get).waiting(0), 0);
        if (mine == null) next.accept(browsed, null);
        else next.accept(mine, mine.message);
        start(next);
        return Outcome.OK;
    }

    /** A match by id is a selector like any other, but for one get only. */
    private @Nullable Search searchFor(Mode mode, GetOptions get) throws InvalidSelector {
        Selector further = Selector.parseOrNull(get.selector());
        if (get.msgId() == null && get.correlId() == null && further == null) return ownSearch(mode);
        Selector rest = further == null ? selector : selector == null ? further : further.and(selector);
        Selector all = and(and(rest, Message.MSG_ID_FIELD, get.msgId()), Message.CORREL_ID_FIELD, get.correlId());
        return all == null ? null : new Search(queue, all);
    }

    private static @Nullable Selector and(@Nullable Selector rest, String field, @Nullable String id) {
        if (id == null) return rest;
        return rest == null
                ? Selector.equalTo(field, id)
                : Selector.equalTo(field, id).and(rest);
    }

    private @Nullable Search ownSearch(Mode mode) {
        if (selector == null) return null;
        if (mode == Mode.BROWSE && browseSearch == null) browseSearch = new Search(queue, selector);
        if (mode != Mode.BROWSE && getSearch == null) getSearch = new Search(queue, selector);
        return mode == Mode.BROWSE ? browseSearch : getSearch;
    }

    private void resetBrowse() {
        browsed = NOT_BROWSED;
        if (browseSearch != null) browseSearch.close();
        browseSearch = null;
    }

    private Claim endLoan() {
        Claim loan = loans.remove();
        loanBytes -= loan.length;
        queue.lent--;
        return loan;
    }
}
