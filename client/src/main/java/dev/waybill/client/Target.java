package dev.waybill.client;

import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;

/** A queue or a topic, as something to put to. */
public abstract class Target implements AutoCloseable {
    final Conversation conversation;

    Target(Conversation conversation) {
        this.conversation = conversation;
    }

    /** Puts outside any unit of work. A persistent message is on disk when this returns. */
    public final PutResult put(Message message) throws MqException {
        return put(message, Mqi.MQPMO_NONE);
    }

    /**
     * With {@link Mqi#MQPMO_ASYNC_RESPONSE} this does not wait. A refusal then backs out the commit or, outside
     * syncpoint, is thrown by a later call.
     */
    public final PutResult put(Message message, int options) throws MqException {
        try (var _ = conversation.hold(Verb.PUT, name())) {
            check();
            return Puts.put(this, message, options);
        }
    }

    /** Sends a put outside syncpoint, and leaves its answer to be waited for later. */
    public final PendingPut startPut(Message message, int options) throws MqException {
        if ((options & (Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE)) != 0) {
            throw new MqException(Reason.OPTIONS_ERROR.because(
                    "a put that is started has an answer of its own, and is outside syncpoint"));
        }
        try (var _ = conversation.hold(Verb.PUT, name())) {
            check();
            return Puts.start(this, message, options);
        }
    }

    @Override
    public abstract void close() throws MqException;

    abstract String name();

    abstract boolean isShared();

    abstract void write(int call, int options, Message message);

    void check() throws MqException {
        conversation.check();
    }
}
