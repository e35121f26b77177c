package dev.waybill.client;

import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An open queue, or a subscription. It is opened again after a reconnection. */
public final class QueueHandle extends Target {
    private static final int BROWSING =
            Mqi.MQGMO_BROWSE_FIRST | Mqi.MQGMO_BROWSE_NEXT | Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
    private static final List<Integer> REPEATABLE_OPTIONS =
            List.of(Mqi.MQOO_INPUT_AS_Q_DEF, Mqi.MQOO_OUTPUT, Mqi.MQOO_INPUT_SHARED, Mqi.MQOO_BROWSE);

    private static final GetOptions PAGE = GetOptions.of(Mqi.MQGMO_BROWSE_NEXT | Verbs.AND_FOLLOWING);
    private static final ArrayDeque<Delivery> NO_PAGE = new ArrayDeque<>(0);

    private enum Cursor {
        AT_START,
        MOVED,
        LOST
    }

    private final int number;
    private final String name;
    private final Opening opening;
    private final Opened opened;
    private Cursor cursor = Cursor.AT_START;

    private ArrayDeque<Delivery> page = NO_PAGE;
    private boolean closed;

    /** Opens the queue. The caller holds the channel's lock. */
    QueueHandle(Conversation conversation, Opening first) throws MqException {
        super(conversation);
        this.number = conversation.nextNumber();
        Boolean knownShared = (first instanceof Opening.OfQueue queue && REPEATABLE_OPTIONS.contains(queue.options()))
                ? conversation.link().resolved.get(queue.name())
                : null;
        if (knownShared != null) {
            opened = new Opened(true, knownShared);
            first.write(conversation, Verbs.NO_ANSWER, number, opened);
        } else {
            Call call;
            do {
                call = conversation.repeat(next -> first.write(conversation, next, number, null));
                MqException.check(call.outcome);
                // If a new epoch began before this thread saw the answer, the handle was not carried over.
            } while (conversation.isStale(call));
            opened = call.opened;
            if (opened.repeatable()) conversation.link().resolved.put(first.name(), opened.shared());
        }
        name = opened.dynamicName().isEmpty() ? first.name() : opened.dynamicName();
        opening = first.after(opened);
        conversation.handles.add(this);
        if (knownShared != null) conversation.link().send(Urgency.LATER);
    }

    /** For a model queue, the name of the dynamic queue that was made. */
    @Override
    public String name() {
        return name;
    }

    /** The object's attributes and status by their MQSC keywords. It must be open with {@link Mqi#MQOO_INQUIRE}. */
    public Map<String, String> inquire() throws MqException {
        try (var _ = conversation.hold(Verb.OTHER, name)) {
            check();
            return conversation.operate(number, new Operation.Inquire()).values;
        }
    }

    /** Changes attributes, such as PUT to DISABLED. It must be open with {@link Mqi#MQOO_SET}. */
    public void set(Map<String, String> attributes) throws MqException {
        try (var _ = conversation.hold(Verb.OTHER, name)) {
            check();
            conversation.operate(number, new Operation.SetAttributes(attributes));
        }
    }

    /** Returns null where MQ gives 2033, since no message is no failure. An interrupt ends the wait early. */
    public @Nullable Delivery get(GetOptions options) throws MqException {
        long start = System.nanoTime();
        try (var _ = conversation.hold(options.has(BROWSING) ? Verb.BROWSE : Verb.GET, name)) {
            for (GetOptions rest = options; ; ) {
                check();
                // What this conversation has read ahead would be hidden from its own get.
                conversation.stopReceivers();
                Call call = attempt(rest);
                if (call != null && !conversation.channel.ridesOut(call.outcome)) return result(call, options);
                long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                if (options.waitMillis() > 0) rest = options.waiting(Math.max(0, options.waitMillis() - waited));
            }
        }
    }

    /**
     * The next message, or null. Many are fetched at once, so one may since have been got; and the handle's cursor is at
     * the last of them, so {@link #get} should browse through the same handle only to go back to the first.
     */
    public @Nullable Delivery browseNext(long waitMillis) throws MqException {
        try (var _ = conversation.hold()) {
            checkNotClosed();
            if (!page.isEmpty()) return page.remove();
        }
        return get(PAGE.waiting(waitMillis));
    }

    /** Frees the message that a browse with {@link Mqi#MQGMO_LOCK} has hidden. The answer is 2209 if there was none. */
    public Outcome unlock() throws MqException {
        try (var _ = conversation.hold(Verb.OTHER, name)) {
            check();
            Outcome outcome = conversation.repeat(
                            call -> conversation.verbs.get(call, number, GetOptions.of(Mqi.MQGMO_UNLOCK)))
                    .outcome;
            MqException.check(outcome);
            return outcome;
        }
    }

    /** Waits for the queue manager only if that frees something: exclusive input, a subscription or a temporary queue. */
    @Override
    public void close() throws MqException {
        try (var _ = conversation.hold(Verb.CLOSE, name)) {
            close(false);
        }
    }

    /** Closes with {@code MQCO_} options. If a queue cannot be deleted, the handle stays open. */
    public void close(int options) throws MqException {
        try (var _ = conversation.hold(Verb.CLOSE, name)) {
            if ((options & (Mqi.MQCO_DELETE | Mqi.MQCO_DELETE_PURGE)) != 0) {
                check();
                conversation.operate(number, new Operation.DeleteQueue((options & Mqi.MQCO_DELETE_PURGE) != 0));
            }
            close(false);
            if ((options & Mqi.MQCO_REMOVE_SUB) != 0
                    && opening instanceof Opening.OfSubscription sub
                    && sub.request().has(Mqi.MQSO_DURABLE)) {
                conversation.operate(number, new Operation.Unsubscribe(name));
            }
        }
    }

    void close(boolean mustWait) throws MqException {
        if (closed) return;
        closed = true;
        page = NO_PAGE;
        conversation.handles.remove(this);
        if (!conversation.isUsable()) return;
        if (mustWait || opening.mayBeExclusive(opened)) {
            conversation.tell(call -> conversation.verbs.close(call, number));
        } else {
            conversation.verbs.close(Verbs.NO_ANSWER, number);
            conversation.link().send(conversation.link().urgencyOfClose());
        }
        conversation.throwLateRefusal();
    }

    void openAgain() {
        opening.write(conversation, Verbs.NO_ANSWER, number, opened);
    }

    @Override
    void write(int call, int options, Message message) {
        conversation.verbs.put(call, number, options, message);
    }

    void browsed(Call call) {
        cursor = conversation.isStale(call) ? Cursor.LOST : Cursor.MOVED;
    }

    void cutOff() {
        if (cursor == Cursor.MOVED) cursor = Cursor.LOST;
    }

    int number() {
        return number;
    }

    @Override
    boolean isShared() {
        return opened.shared();
    }

    boolean isClosed() {
        return closed;
    }

    void checkNotClosed() throws MqException {
        if (closed) throw new MqException(Reason.HOBJ_ERROR.because("this handle to " + name + " is closed"));
    }

    @Override
    void check() throws MqException {
        super.check();
        checkNotClosed();
    }

    /** Returns null if the get was cut off and took nothing. */
    private @Nullable Call attempt(GetOptions options) throws MqException {
        if (options.has(Mqi.MQGMO_BROWSE_FIRST)) {
            cursor = Cursor.AT_START;
            page = NO_PAGE;
        }
        if (cursor == Cursor.LOST && options.has(BROWSING | Mqi.MQGMO_MSG_UNDER_CURSOR)) {
            throw new MqException(Reason.CALL_INTERRUPTED.because("the browse cursor on " + name
                    + " was lost with the connection; browse again from the first message"));
        }
        if (!options.has(BROWSING | Mqi.MQGMO_SYNCPOINT | Mqi.MQGMO_UNLOCK))
            return conversation.doubts.attempt(false, isShared(), call -> exchange(call, options));
        Call call = conversation.newCall();
        if (options.has(Verbs.AND_FOLLOWING)) call.page = new ArrayDeque<>();
        exchange(call, options);
        return call.wasCutOff() ? null : call;
    }

    private void exchange(Call call, GetOptions options) {
        conversation.verbs.get(call.number, number, options);
        conversation.link().send(Urgency.NOW);
        if (!conversation.await(call, true)) conversation.verbs.giveBack(number);
        conversation.finish(call);
    }

    private @Nullable Delivery result(Call call, GetOptions options) throws MqException {
        if (call.wasCutOff()) {
            throw new MqException(Reason.CALL_INTERRUPTED.because("a message was removed from " + name
                    + " and lost with the connection; a get under syncpoint cannot lose one"));
        }
        if (call.outcome.reason() != Reason.NO_MSG_AVAILABLE) MqException.check(call.outcome);
        if (call.page != null) page = call.page;
        Delivery got = call.page != null ? page.poll() : call.delivery;
        if (got == null || got.warning() == Reason.TRUNCATED_MSG_FAILED) return got;
        conversation.got(name);
        boolean stale = conversation.isStale(call);
        if (options.has(BROWSING)) {
            browsed(call);
        } else if (options.has(Mqi.MQGMO_SYNCPOINT)
                || (options.has(Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT)
                        && got.message().isPersistent())) {
            conversation.work.got(got.message(), isShared());
            if (stale) conversation.work.cutOff();
        }
        return got;
    }
}
