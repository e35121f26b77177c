package dev.waybill.client;

import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Welcome;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the calls that must not happen twice, and finds out whether one whose answer was lost took effect. */
final class Doubts {
    private final Conversation conversation;

    /** The queue manager that has the call in progress, and alone can say what became of it. */
    private @Nullable Welcome witness;

    /** If the call concerns a shared queue, any member of the witness's group can say. */
    private boolean shared;

    /** Set if it may concern private queues instead, so that only the witness can say. */
    private boolean pinned;

    Doubts(Conversation conversation) {
        this.conversation = conversation;
    }

    boolean needsAnother(Welcome candidate) {
        if (witness == null || witness.identity() == candidate.identity()) return false;
        return !shared || pinned || witness.group() != candidate.group();
    }

    /**
     * Returns the call if it was answered, or was cut off and took effect. Returns null if it certainly did not.
     *
     * @param allTransitory whether nothing in it is persistent, so that after a restart it is as good as done
     * @param exchange sends the verb and waits until the call is over
     */
    @Nullable
    Call attempt(boolean allTransitory, boolean onSharedQueue, Consumer<Call> exchange) throws MqException {
        Link link = conversation.link();
        Call call = conversation.newCall();
        witness = link.welcome();
        shared = onSharedQueue && witness.group() != Welcome.NO_GROUP;
        try {
            exchange.accept(call);
            if (!call.wasCutOff()) return call;
            Reason fate = fateOf(call, link);
            if (fate == Reason.CALL_INTERRUPTED && allTransitory && shared) {
                throw new MqException(
                        Reason.CALL_INTERRUPTED.because(
                                "the call was cut off, and the structure's leader has no record of it; its non-persistent messages may or may not have been delivered"));
            }
            return fate == Reason.NONE || (fate == Reason.CALL_INTERRUPTED && allTransitory) ? call : null;
        } finally {
            witness = null;
        }
    }

    /** The same for a call that may concern any queue, which this conversation need not have used. */
    @Nullable
    Call attemptAnywhere(Consumer<Call> exchange) throws MqException {
        pinned = true;
        try {
            return attempt(false, true, exchange);
        } finally {
            pinned = false;
        }
    }

    private Reason fateOf(Call doubtful, Link lost) throws MqException {
        Welcome peer = lost.welcome();
        Call asked;
        try {
            asked = conversation.repeat(
                    call -> conversation.verbs.resolve(call, doubtful.epoch, doubtful.number, shared));
        } catch (MqException e) {
            if (conversation.channel.url.reconnectMillis() == 0) throw e;
            throw unknown(peer, e.getMessage());
        }
        if (needsAnother(conversation.link().welcome())) throw unknown(peer, "it has not come back");
        Reason fate = asked.outcome.reason();
        if (fate == Reason.CF_NOT_AVAILABLE) throw unknown(peer, asked.outcome.detail());
        if (fate == Reason.CALL_INTERRUPTED && lost.mayBeForgotten()) throw unknown(peer, "it was too long ago");
        return fate;
    }

    private static MqException unknown(Welcome peer, @Nullable String why) {
        return new MqException(Reason.CALL_INTERRUPTED.because("only " + peer.queueManager()
                + " could say whether the call took effect (" + why + "); look at its queues before you repeat it"));
    }
}
