package dev.waybill.client;

import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;

/** A put that has been sent. Any thread may wait for it. */
public final class PendingPut {
    private final Conversation conversation;
    private final Call call;
    private final Message message;

    PendingPut(Conversation conversation, Call call, Message message) {
        this.conversation = conversation;
        this.call = call;
        this.message = message;
    }

    /** What was sent, with its MsgId. */
    public Message message() {
        return message;
    }

    /** Returns once the queue manager has the message, on disk if it is persistent. A lost connection gives 2549. */
    public PutResult await() throws MqException {
        try (var _ = conversation.hold(Verb.CONFIRM, "")) {
            if (conversation.finish(call).wasCutOff()) {
                throw new MqException(Reason.CALL_INTERRUPTED.because(
                        "the connection was lost before the put was answered, so it may or may not have happened"));
            }
            MqException.check(call.outcome);
            return new PutResult(message, call.outcome);
        }
    }
}
