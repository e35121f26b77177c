package dev.waybill.client;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import dev.waybill.protocol.Welcome;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An open queue. It is opened again after a reconnection. */
public final class QueueHandle implements AutoCloseable {
    private static final int INPUT = Mqi.MQOO_INPUT_AS_Q_DEF | Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_INPUT_EXCLUSIVE;
    private static final int BROWSING =
            Mqi.MQGMO_BROWSE_FIRST | Mqi.MQGMO_BROWSE_NEXT | Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
    private static final List<Integer> REPEATABLE_OPTIONS =
            List.of(Mqi.MQOO_INPUT_AS_Q_DEF, Mqi.MQOO_OUTPUT, Mqi.MQOO_INPUT_SHARED, Mqi.MQOO_BROWSE);

    private enum Cursor {
        AT_START,
        MOVED,
        LOST
    }

    private final Conversation conversation;
    private final int number;
    private final String name;
    private final int openOptions;
    private final String selector;
    private final boolean shared;
    private Cursor cursor = Cursor.AT_START;
    private boolean mayBeExclusive;
    private boolean closed;

    /** Opens the queue. The caller holds the channel's lock. */
    QueueHandle(Conversation conversation, String name, int options, String selector) throws MqException {
        this.conversation = conversation;
        this.number = conversation.nextNumber();
        this.name = name;
        this.openOptions = options;
        this.selector = selector;
        Boolean knownShared = conversation.link().resolved.get(name);
        if (knownShared != null && REPEATABLE_OPTIONS.contains(options)) {
            shared = knownShared;
            open(Verbs.NO_ANSWER);
            conversation.handles.add(this);
            conversation.link().send(Urgency.LATER);
            return;
        }
        Call call;
        do {
            call = conversation.repeat(this::open);
            MqException.check(call.outcome);
            // If a new epoch began before this thread saw the answer, the handle was not carried over.
        } while (conversation.isStale(call));
        conversation.handles.add(this);
        shared = call.shared;
        if (call.repeatable) conversation.link().resolved.put(name, shared);
        mayBeExclusive = !call.repeatable && (options & INPUT) != 0;
    }

    public String name() {
        return name;
    }

    /** Puts outside any unit of work. A persistent message is on disk when this returns. */
    public PutResult put(Message message) throws MqException {
        return put(message, Mqi.MQPMO_NONE);
    }

    /**
     * With {@link Mqi#MQPMO_ASYNC_RESPONSE} this does not wait. A refusal then backs out the commit or, outside
     * syncpoint, is thrown by a later call.
     */
    public PutResult put(Message message, int options) throws MqException {
        try (var held = conversation.hold()) {
            check();
            return Puts.put(
                    conversation,
                    shared,
                    message,
                    options,
                    (call, sent) -> conversation.verbs.put(call, number, options, sent));
        }
    }

    /** Returns null where MQ gives 2033, since no message is no failure. An interrupt ends the wait early. */
    public @Nullable Delivery get(GetOptions options) throws MqException {
        long start = System.nanoTime();
        try (var held = conversation.hold()) {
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

    /** Waits for the queue manager only if that frees exclusive input. */
    @Override
    public void close() throws MqException {
        try (var held = conversation.hold()) {
            close(false);
        }
    }

    void close(boolean mustWait) throws MqException {
        if (closed) return;
        closed = true;
        conversation.handles.remove(this);
        if (!conversation.isUsable()) return;
        if (mustWait || mayBeExclusive) {
            conversation.tell(call -> conversation.verbs.close(call, number));
        } else {
            conversation.verbs.close(Verbs.NO_ANSWER, number);
            conversation.link().send(conversation.link().urgencyOfClose());
        }
        conversation.throwLateRefusal();
    }

    void open(int call) {
        boolean expects =
                call == Verbs.NO_ANSWER && conversation.link().welcome().group() != Welcome.NO_GROUP;
        int expectation = !expects ? 0 : shared ? Verbs.WAS_SHARED : Verbs.WAS_PRIVATE;
        conversation.verbs.open(call, number, name, openOptions | expectation, selector);
    }

    void cutOff() {
        if (cursor == Cursor.MOVED) cursor = Cursor.LOST;
    }

    int number() {
        return number;
    }

    boolean isShared() {
        return shared;
    }

    boolean isClosed() {
        return closed;
    }

    void checkNotClosed() throws MqException {
        if (closed) throw new MqException(Reason.HOBJ_ERROR.because("this handle to " + name + " is closed"));
    }

    private void check() throws MqException {
        conversation.check();
        checkNotClosed();
    }

    /** Returns null if the get was cut off and took nothing. */
    private @Nullable Call attempt(GetOptions options) throws MqException {
        if (options.has(Mqi.MQGMO_BROWSE_FIRST)) cursor = Cursor.AT_START;
        if (cursor == Cursor.LOST && options.has(BROWSING | Mqi.MQGMO_MSG_UNDER_CURSOR)) {
            throw new MqException(Reason.CALL_INTERRUPTED.because("the browse cursor on " + name
                    + " was lost with the connection; browse again from the first message"));
        }
        if (!options.has(BROWSING | Mqi.MQGMO_SYNCPOINT))
            return conversation.doubts.attempt(false, shared, call -> exchange(call, options));
        Call call = conversation.newCall();
        exchange(call, options);
        return call.wasCutOff() ? null : call;
    }

    private void exchange(Call call, GetOptions options) {
        conversation.verbs.get(call.number, number, options);
        conversation.link().send(Urgency.NOW);
        if (!conversation.await(call::isOver, Link.FOREVER, true)) conversation.verbs.giveBack(number);
        conversation.finish(call);
    }

    private @Nullable Delivery result(Call call, GetOptions options) throws MqException {
        if (call.wasCutOff()) {
            throw new MqException(Reason.CALL_INTERRUPTED.because("a message was removed from " + name
                    + " and lost with the connection; a get under syncpoint cannot lose one"));
        }
        if (call.outcome.reason() != Reason.NO_MSG_AVAILABLE) MqException.check(call.outcome);
        Delivery got = call.delivery;
        if (got == null) return null;
        boolean stale = conversation.isStale(call);
        if (options.has(BROWSING)) {
            cursor = stale ? Cursor.LOST : Cursor.MOVED;
        } else if (options.has(Mqi.MQGMO_SYNCPOINT)
                || (options.has(Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT)
                        && got.message().isPersistent())) {
            conversation.work.got(got.message(), shared);
            if (stale) conversation.work.cutOff();
        }
        return got;
    }
}
