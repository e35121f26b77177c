package dev.waybill.client;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import org.jspecify.annotations.Nullable;

/** An open queue. */
public final class QueueHandle implements AutoCloseable {
    private final Conversation conversation;
    private final int number;
    private final String name;
    private final boolean mayBeExclusive;
    private boolean closed;

    QueueHandle(Conversation conversation, int number, String name, boolean mayBeExclusive) {
        this.conversation = conversation;
        this.number = number;
        this.name = name;
        this.mayBeExclusive = mayBeExclusive;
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
                    message,
                    options,
                    (call, sent) -> conversation.verbs.put(call, number, options, sent));
        }
    }

    /** Returns null where MQ gives 2033, since no message is no failure. An interrupt ends the wait early. */
    public @Nullable Delivery get(GetOptions options) throws MqException {
        try (var held = conversation.hold()) {
            check();
            // What this conversation has read ahead would be hidden from its own get.
            conversation.stopReceivers();
            Conversation.Call call = conversation.newCall();
            conversation.verbs.get(call.number, number, options);
            conversation.channel.send(Urgency.NOW);
            if (!conversation.await(call::isAnswered, ClientChannel.FOREVER, true)) conversation.verbs.giveBack(number);
            Outcome outcome = conversation.finish(call);
            if (outcome.reason() != Reason.NO_MSG_AVAILABLE) MqException.check(outcome);
            return call.delivery;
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
        if (!conversation.isUsable()) return;
        if (mustWait || mayBeExclusive) {
            Conversation.Call call = conversation.newCall();
            conversation.verbs.close(call.number, number);
            MqException.check(conversation.finish(call));
        } else {
            conversation.verbs.close(Verbs.NO_ANSWER, number);
            conversation.channel.send(Urgency.SOON);
        }
        conversation.throwLateRefusal();
    }

    int number() {
        return number;
    }

    boolean isClosed() {
        return closed;
    }

    void check() throws MqException {
        conversation.check();
        if (closed) throw new MqException(Reason.HOBJ_ERROR.because("this handle to " + name + " is closed"));
    }
}
