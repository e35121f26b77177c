package dev.waybill.engine;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;

/** Whether a queue takes a message, and with which priority and persistence. */
final class PutRules {
    private static final int SYNCPOINT_CHOICES = Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_NO_SYNCPOINT;
    private static final int OPTIONS =
            SYNCPOINT_CHOICES | Mqi.MQPMO_NEW_MSG_ID | Mqi.MQPMO_ASYNC_RESPONSE | Mqi.MQPMO_FAIL_IF_QUIESCING;

    private PutRules() {}

    /** Returns success, a warning or the refusal. */
    static Outcome check(LocalQueue queue, int options, Message message, int queueManagerMaxLength) {
        QueueSettings settings = queue.settings;
        if ((options & ~OPTIONS) != 0 || (options & SYNCPOINT_CHOICES) == SYNCPOINT_CHOICES) {
            return Reason.OPTIONS_ERROR.because("put options " + options + " are unknown or contradict each other");
        }
        if (message.priority() < Mqi.MQPRI_PRIORITY_AS_Q_DEF) {
            return Reason.PRIORITY_ERROR.because("priority " + message.priority() + "; give 0 to 9");
        }
        if (message.lifetimeMillis() <= 0 && message.lifetimeMillis() != Mqi.MQEI_UNLIMITED) {
            return Reason.EXPIRY_ERROR.because("expiry " + message.lifetimeMillis() + "; give a time above 0, or -1");
        }
        if (settings.putInhibited()) {
            return Reason.PUT_INHIBITED.because(queue.name() + " has PUT(DISABLED); alter it to PUT(ENABLED)");
        }
        if (message.bodyLength() > queueManagerMaxLength) {
            return tooBig(Reason.MSG_TOO_BIG_FOR_Q_MGR, message, "the queue manager", queueManagerMaxLength);
        }
        if (message.bodyLength() > settings.maxLength()) {
            return tooBig(Reason.MSG_TOO_BIG_FOR_Q, message, queue.name(), settings.maxLength());
        }
        Outcome length = message.checkLength();
        if (length.failed()) return length;
        Integer type = message.get(Field.MSG_TYPE);
        if (type != null && type == Mqi.MQMT_REQUEST && message.get(Field.REPLY_TO_Q) == null) {
            return Reason.MISSING_REPLY_TO_Q.because("a request must name the queue for its reply");
        }
        if (queue.depth() >= settings.maxDepth()) {
            return Reason.Q_FULL.because(queue.name() + " has reached its MAXDEPTH of " + settings.maxDepth()
                    + "; get some messages, or raise it");
        }
        return message.priority() <= Limits.MAX_PRIORITY
                ? Outcome.OK
                : Reason.PRIORITY_EXCEEDS_MAXIMUM.because("priority " + message.priority() + " is queued as 9");
    }

    static UnitOfWork.Put stage(LocalQueue queue, Message message) {
        QueueSettings settings = queue.settings;
        int priority = message.priority() < 0 ? settings.defaultPriority() : message.priority();
        boolean persistent =
                message.persistence() == Persistence.AS_Q_DEF ? settings.defaultPersistent() : message.isPersistent();
        message.accept(queue.context.schedule().wallMillis(), priority, persistent);
        int filedAs = settings.fifo() ? settings.defaultPriority() : Math.min(priority, Limits.MAX_PRIORITY);
        return new UnitOfWork.Put(queue, message, filedAs);
    }

    private static Outcome tooBig(Reason reason, Message message, String object, int limit) {
        return reason.because("the message has " + message.bodyLength() + " bytes, and the MAXMSGL of " + object
                + " is " + limit + "; raise it, or send less");
    }
}
