package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT;

import dev.waybill.engine.Getter.Mode;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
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

    Handle(Conversation conversation, int number, LocalQueue queue, int options, @Nullable Selector selector) {
        this.conversation = conversation;
        this.number = number;
        this.queue = queue;
        this.options = options;
        this.selector = selector;
    }

    /** Returns why the get cannot start. Otherwise the get gives its own answer. */
    Outcome get(int call, GetOptions get) {
        if (Integer.bitCount(get.options() & CURSOR) > 1
                || Integer.bitCount(get.options() & (SYNCPOINT | MQGMO_NO_SYNCPOINT)) > 1
                || (get.has(BROWSING) && get.has(SYNCPOINT))
                || get.has(~(CURSOR | SYNCPOINT | MQGMO_NO_SYNCPOINT | MQGMO_FAIL_IF_QUIESCING))) {
            return Reason.OPTIONS_ERROR.because("get options " + get.options() + " for " + queue.name()
                    + " are unknown or contradict each other; a browse cannot be under syncpoint");
        }
        if (get.has(CURSOR) && (options & Mqi.MQOO_BROWSE) == 0) {
            return Reason.NOT_OPEN_FOR_BROWSE.because("open " + queue.name() + " with MQOO_BROWSE");
        }
        Mode mode = modeOf(get);
        Outcome refusal = checkStart(mode);
        if (refusal.failed()) return refusal;
        if (get.has(UNDER_CURSOR)) return getUnderCursor(call, mode);
        if (get.has(MQGMO_BROWSE_FIRST)) resetBrowse();
        start(new Getter(this, call, mode, searchFor(mode, get), get.waitMillis(), 0));
        return Outcome.OK;
    }

    Outcome borrow(int call, long waitMillis, int window) {
        Outcome refusal = checkStart(Mode.BORROW);
        if (refusal.failed()) return refusal;
        start(new Getter(this, call, Mode.BORROW, ownSearch(Mode.BORROW), waitMillis, window));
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
        if (getter != null && !getter.isAnswered()) {
            conversation.answers.done(getter.call, Reason.NO_MSG_AVAILABLE.because("the wait was cancelled"));
        }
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
        resetBrowse();
        queue.openers.close(options);
    }

    /** Why one more message cannot be had, with so many already found and not yet sent. */
    Outcome refusal(Mode mode, int unsent) {
        if (queue.settings.getInhibited()) return inhibited(queue);
        if (conversation.mustStop()) return Engine.QUIESCING;
        return mode == Mode.BROWSE || mode == Mode.NO_SYNCPOINT
                ? Outcome.OK
                : conversation.roomFor(loans.size() + unsent);
    }

    static Outcome inhibited(LocalQueue queue) {
        return Reason.GET_INHIBITED.because(queue.name() + " has GET(DISABLED); alter it to GET(ENABLED)");
    }

    long browseFrom() {
        return browsed + 1;
    }

    void deliver(Getter from, Claim claim, Message message) {
        long remaining = claim.expiresAtMillis == Long.MAX_VALUE
                ? Mqi.MQEI_UNLIMITED
                : Math.max(1, claim.expiresAtMillis - queue.context.schedule().wallMillis());
        Delivery delivery = new Delivery(
                message,
                queue.redeliveries.backoutCount(claim.position),
                queue.redeliveries.isRedelivery(claim.position),
                remaining,
                claim.examined);
        queue.gets++;
        claim.dropBody();
        if (from.mode == Mode.BROWSE) {
            browsed = claim.position;
        } else if (from.mode == Mode.BORROW) {
            loans.add(claim);
            loanBytes += claim.length;
        } else {
            queue.lent--;
            if (from.mode == Mode.NO_SYNCPOINT
                    || (from.mode == Mode.SYNCPOINT_IF_PERSISTENT && !claim.isPersistent())) {
                // Removed for good before it is sent, so that no crash can deliver it twice.
                UnitOfWork own = new UnitOfWork();
                own.add(claim);
                conversation.commit(own, from.call, () -> conversation.answers.delivered(from.call, number, delivery));
                return;
            }
            conversation.work().add(claim);
        }
        conversation.answers.delivered(from.call, number, delivery);
    }

    void finished(Getter done) {
        getter = null;
        Search search = done.search;
        if (search != null && search != getSearch && search != browseSearch) search.close();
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

    private Outcome getUnderCursor(int call, Mode mode) {
        if (browsed == NOT_BROWSED || !queue.has(browsed) || queue.expiry.discardIfDue(browsed)) {
            return Reason.NO_MSG_UNDER_CURSOR.because("nothing was browsed on " + queue.name() + ", or it has gone");
        }
        Getter next = new Getter(this, call, mode, null, 0, 0);
        next.accept(browsed, null);
        start(next);
        return Outcome.OK;
    }

    /** A match by id is a selector like any other, but for one get only. */
    private @Nullable Search searchFor(Mode mode, GetOptions get) {
        if (get.msgId() == null && get.correlId() == null) return ownSearch(mode);
        Selector both = and(and(selector, Message.MSG_ID_FIELD, get.msgId()), Message.CORREL_ID_FIELD, get.correlId());
        return both == null ? null : new Search(queue, both);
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
