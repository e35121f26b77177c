package dev.waybill.client;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import org.jspecify.annotations.Nullable;

/**
 * Reads ahead for an application that follows each request with a new receiver on its correlation id. Once that is a
 * habit, the receiver is opened with the request's commit, and so costs no exchange of its own. All of it needs the
 * channel's lock.
 */
final class ExpectedReply {
    private static final int HABIT = 8;

    private final Conversation conversation;
    private @Nullable Message uncommitted;
    private @Nullable String queue;
    private String literal = "";
    private int streak;
    private @Nullable Receiver early;

    ExpectedReply(Conversation conversation) {
        this.conversation = conversation;
    }

    void put(Message message) {
        uncommitted = message;
    }

    /** Adds to the outbox the wait for the reply to the last message put, if that is what the application will ask for. */
    void committing() throws MqException {
        Message request = uncommitted;
        abandon();
        String replyTo = request == null ? null : request.get(Field.REPLY_TO_Q);
        if (request == null || replyTo == null) return;
        String chosen = request.correlationText();
        queue = replyTo;
        literal = "'" + (chosen == null ? Ids.toText(request.msgId()) : chosen.replace("'", "''")) + "'";
        if (streak < HABIT || !conversation.link().resolved.containsKey(replyTo)) return;
        early = new Receiver(
                conversation,
                new QueueHandle(conversation, new Opening.OfQueue(replyTo, Mqi.MQOO_INPUT_AS_Q_DEF, selector("="))));
        early.askEarly();
    }

    boolean isAwaited() {
        return early != null;
    }

    /** Returns the receiver that was opened early, if it is the one that the application now asks for. */
    @Nullable
    Receiver claim(String name, String selector) {
        if (!name.equals(queue)
                || !(selector("=").equals(selector) || selector(" = ").equals(selector))
                || !conversation.link().resolved.containsKey(name)) {
            return null;
        }
        streak = Math.min(HABIT, streak + 1);
        queue = null;
        Receiver claimed = early;
        early = null;
        return claimed;
    }

    boolean isUnclaimed(Receiver receiver) {
        return receiver == early;
    }

    /** The application has done something else. */
    void abandon() {
        if (early != null && conversation.isUsable()) early.withdraw();
        cutOff();
    }

    void cutOff() {
        if (queue != null) streak = 0;
        if (early != null) early.forget();
        early = null;
        queue = null;
        uncommitted = null;
    }

    private String selector(String equals) {
        return "JMSCorrelationID" + equals + literal;
    }
}
