package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;

/** Puts messages many to a commit, yet stops at exactly the one that is refused, with all before it on the queue. */
final class PutBatch {
    private static final int MAX_MESSAGES = 1000;
    private static final int MAX_BYTES = 4 << 20;

    private final QueueManager queueManager;
    private final QueueHandle queue;
    private final int options;
    private final List<Message> uncommitted = new ArrayList<>();
    private long uncommittedBytes;
    private long committed;
    private int inDoubt;

    PutBatch(QueueManager queueManager, QueueHandle queue, int options) {
        this.options = options | Mqi.MQPMO_SYNCPOINT;
        this.queueManager = queueManager;
        this.queue = queue;
    }

    long committed() {
        return committed;
    }

    /** Says how far the input has got, for a failure's line. */
    String progress() {
        return Failure.messages(committed) + " put"
                + (inDoubt == 0 ? "" : ", and the next " + inDoubt + " may have been");
    }

    void add(Message message) throws MqException {
        if (message.checkLength().failed()) commit();
        queue.put(message, options | Mqi.MQPMO_ASYNC_RESPONSE);
        uncommitted.add(message);
        uncommittedBytes += message.length();
        if (uncommitted.size() == MAX_MESSAGES || uncommittedBytes >= MAX_BYTES) commit();
    }

    void commit() throws MqException {
        if (uncommitted.isEmpty()) return;
        try {
            commit(uncommitted.size());
        } catch (MqException e) {
            if (e.reason() != Reason.BACKED_OUT) throw e;
            for (Message message : uncommitted) {
                queue.put(message, options);
                commit(1);
            }
        }
        uncommitted.clear();
        uncommittedBytes = 0;
    }

    private void commit(int count) throws MqException {
        try {
            queueManager.commit();
            committed += count;
        } catch (MqException e) {
            if (e.reason() != Reason.BACKED_OUT) inDoubt = count;
            throw e;
        }
    }
}
