package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQEI_UNLIMITED;
import static dev.waybill.protocol.Mqi.MQMT_DATAGRAM;
import static dev.waybill.protocol.Mqi.MQMT_REQUEST;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQOO_SET_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_DEFAULT_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_FAIL_IF_QUIESCING;
import static dev.waybill.protocol.Mqi.MQPMO_NEW_MSG_ID;
import static dev.waybill.protocol.Mqi.MQPMO_NO_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_PASS_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SET_ALL_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SET_IDENTITY_CONTEXT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPRI_PRIORITY_AS_Q_DEF;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;

/** Whether a queue takes a message, and with which priority and persistence. */
final class PutRules {
    private static final int SYNCPOINT_CHOICES = MQPMO_SYNCPOINT | MQPMO_NO_SYNCPOINT;
    private static final int CONTEXT_CHOICES = MQPMO_DEFAULT_CONTEXT
            | MQPMO_NO_CONTEXT
            | MQPMO_PASS_IDENTITY_CONTEXT
            | MQPMO_PASS_ALL_CONTEXT
            | MQPMO_SET_IDENTITY_CONTEXT
            | MQPMO_SET_ALL_CONTEXT;
    private static final int OPTIONS = SYNCPOINT_CHOICES
            | CONTEXT_CHOICES
            | MQPMO_NEW_MSG_ID
            | MQPMO_ASYNC_RESPONSE
            | MQPMO_FAIL_IF_QUIESCING
            | Verbs.EVEN_IF_TEMPORARY
            | Verbs.UNBOUND
            | Verbs.FORWARDED;

    private PutRules() {}

    /** What holds wherever the message is going. Returns success, a warning or the refusal. */
    static Outcome checkMessage(int options, Message message, int queueManagerMaxLength) {
        if ((options & ~OPTIONS) != 0
                || (options & SYNCPOINT_CHOICES) == SYNCPOINT_CHOICES
                || Integer.bitCount(options & CONTEXT_CHOICES) > 1) {
            return Reason.OPTIONS_ERROR.because("put options " + options + " are unknown or contradict each other");
        }
        if (message.priority() < MQPRI_PRIORITY_AS_Q_DEF) {
            return Reason.PRIORITY_ERROR.because("priority " + message.priority() + "; give 0 to 9");
        }
        if (message.lifetimeMillis() <= 0 && message.lifetimeMillis() != MQEI_UNLIMITED) {
            return Reason.EXPIRY_ERROR.because("expiry " + message.lifetimeMillis() + "; give a time above 0, or -1");
        }
        if (message.bodyLength() > queueManagerMaxLength) {
            return tooBig(Reason.MSG_TOO_BIG_FOR_Q_MGR, message, "the queue manager", queueManagerMaxLength);
        }
        Outcome length = message.checkLength();
        if (length.failed()) return length;
        boolean request = message.get(Field.MSG_TYPE, MQMT_DATAGRAM) == MQMT_REQUEST;
        if ((request || Reports.wantsAny(message))
                && message.get(Field.REPLY_TO_Q, "").isEmpty()) {
            return Reason.MISSING_REPLY_TO_Q.because(
                    (request ? "a request" : "a message that asks for reports") + " must name the queue for its reply");
        }
        return message.priority() <= Limits.MAX_PRIORITY
                ? Outcome.OK
                : Reason.PRIORITY_EXCEEDS_MAXIMUM.because("priority " + message.priority() + " is queued as 9");
    }

    static Outcome checkQueue(LocalQueue queue, int options, Message message) {
        QueueSettings settings = queue.settings;
        if (settings.putInhibited()) return inhibited(queue.name());
        if (message.bodyLength() > settings.maxLength()) {
            return tooBig(Reason.MSG_TOO_BIG_FOR_Q, message, queue.name(), settings.maxLength());
        }
        if (queue.isTemporary() && message.isPersistent() && (options & Verbs.EVEN_IF_TEMPORARY) == 0) {
            return Reason.PERSISTENT_NOT_ALLOWED.because(
                    queue.name() + " is temporary; send a message that is not persistent");
        }
        if (queue.depth() >= settings.maxDepth()) {
            queue.performance.full();
            return Reason.Q_FULL.because(queue.name() + " has reached its MAXDEPTH of " + settings.maxDepth()
                    + "; get some messages, or raise it");
        }
        return Outcome.OK;
    }

    /** An open that allows more of the context to be given allows less too. */
    static Outcome checkHandle(int openOptions, int putOptions, String queue) {
        if ((openOptions & MQOO_OUTPUT) == 0)
            return Reason.NOT_OPEN_FOR_OUTPUT.because("open " + queue + " with MQOO_OUTPUT");
        int wanted = putOptions & CONTEXT_CHOICES;
        if (wanted == 0 || (openOptions & MQOO_SET_ALL_CONTEXT) != 0) return Outcome.OK;
        if (wanted == MQPMO_SET_ALL_CONTEXT)
            return Reason.NOT_OPEN_FOR_SET_ALL.because("open " + queue + " with MQOO_SET_ALL_CONTEXT");
        if ((openOptions & MQOO_SET_IDENTITY_CONTEXT) != 0) return Outcome.OK;
        if (wanted == MQPMO_SET_IDENTITY_CONTEXT)
            return Reason.NOT_OPEN_FOR_SET_IDENT.because("open " + queue + " with MQOO_SET_IDENTITY_CONTEXT");
        if ((openOptions & MQOO_PASS_ALL_CONTEXT) != 0) return Outcome.OK;
        if (wanted == MQPMO_PASS_ALL_CONTEXT)
            return Reason.NOT_OPEN_FOR_PASS_ALL.because("open " + queue + " with MQOO_PASS_ALL_CONTEXT");
        if (wanted != MQPMO_PASS_IDENTITY_CONTEXT || (openOptions & MQOO_PASS_IDENTITY_CONTEXT) != 0) return Outcome.OK;
        return Reason.NOT_OPEN_FOR_PASS_IDENT.because("open " + queue + " with MQOO_PASS_IDENTITY_CONTEXT");
    }

    static Outcome inhibited(String queue) {
        return Reason.PUT_INHIBITED.because(queue + " has PUT(DISABLED); alter it to PUT(ENABLED)");
    }

    /** Settles what the sender left to the first object that it named. */
    static void accept(Message message, long nowMillis, int defaultPriority, boolean defaultPersistent) {
        int priority = message.priority() == MQPRI_PRIORITY_AS_Q_DEF ? defaultPriority : message.priority();
        message.accept(
                nowMillis,
                priority,
                message.persistence() == Persistence.AS_Q_DEF ? defaultPersistent : message.isPersistent());
    }

    static UnitOfWork.Put stage(LocalQueue queue, Message message) {
        QueueSettings settings = queue.settings;
        accept(
                message,
                queue.context.schedule().wallMillis(),
                settings.defaultPriority(),
                settings.defaultPersistent() && !queue.isTemporary());
        return file(queue, message);
    }

    /** For a message that has been accepted already. */
    static UnitOfWork.Put file(LocalQueue queue, Message message) {
        QueueSettings settings = queue.settings;
        long cap = settings.longestLifetimeMillis();
        boolean capped = cap != Long.MAX_VALUE && (message.lifetimeMillis() < 0 || message.lifetimeMillis() > cap);
        return new UnitOfWork.Put(
                queue,
                capped ? message.toBuilder().lifetimeMillis(cap).build() : message,
                settings.fifo() ? settings.defaultPriority() : Math.min(message.priority(), Limits.MAX_PRIORITY));
    }

    private static Outcome tooBig(Reason reason, Message message, String object, int limit) {
        return reason.because("the message has " + message.bodyLength() + " bytes, and the MAXMSGL of " + object
                + " is " + limit + "; raise it, or send less");
    }
}
