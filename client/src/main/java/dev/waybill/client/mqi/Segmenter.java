package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQMF_LAST_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQPMO_NO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;

import dev.waybill.client.MqException;
import dev.waybill.client.PutResult;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Splits a message that is too long for its queue. Either all its segments are committed, or none. */
record Segmenter(Hconn hconn, Putter.Destination to, int options) {
    static final Set<Reason> TOO_LONG =
            Set.of(Reason.MSG_TOO_BIG_FOR_Q, Reason.MSG_TOO_BIG_FOR_Q_MGR, Reason.DATA_LENGTH_ERROR);

    private static final int UNIT_BYTES = 16;

    /** Returns the last segment's result. */
    PutResult put(Message whole, MqException refusal) throws MqException {
        int size = longestBody() / UNIT_BYTES * UNIT_BYTES;
        if (size == 0 || size >= whole.bodyLength()) throw refusal;
        if ((options & MQPMO_SYNCPOINT) != 0 || !hconn.unit.isFreeFor(whole)) return putAll(whole, size, options);
        return hconn.unit.alone(() -> putAll(whole, size, (options & ~MQPMO_NO_SYNCPOINT) | MQPMO_SYNCPOINT));
    }

    private PutResult putAll(Message whole, int size, int how) throws MqException {
        Place start = Place.of(whole);
        int flags = Place.flagsOf(whole);
        boolean endsMessage = (flags & Place.SEGMENTED) != MQMF_SEGMENT;
        for (int at = 0; ; at += size) {
            int length = Math.min(size, whole.bodyLength() - at);
            boolean last = at + length == whole.bodyLength();
            Message segment = new Place(start.group(), start.sequence(), start.offset() + at)
                    .stamp(
                            whole.toBuilder(),
                            (flags & ~MQMF_LAST_SEGMENT) | (last && endsMessage ? Place.SEGMENTED : MQMF_SEGMENT))
                    .set(Field.ORIGINAL_LENGTH, length)
                    .body(whole.encoded(), whole.headerLength() + at, length)
                    .build();
            try {
                PutResult result = to.target().put(segment, how);
                if (last) return result;
            } catch (MqException e) {
                if (at > 0 && (how & MQPMO_SYNCPOINT) != 0) hconn.unit.spoil(e.outcome());
                throw e;
            }
        }
    }

    private int longestBody() throws MqException {
        QueueManager queueManager = hconn.queueManager;
        Map<String, String> queue = attributesOf(to.name());
        if ("TOPIC".equals(queue.get("TARGTYPE"))) return 0;
        if (queue.containsKey("TARGET")) queue = attributesOf(queue.get("TARGET"));
        int longest = queueManager.longestBody();
        for (Map<String, String> object : List.of(queue, queueManager.inquire()))
            longest = Math.min(longest, Integer.parseInt(object.getOrDefault("MAXMSGL", "0")));
        return longest;
    }

    private Map<String, String> attributesOf(String queue) throws MqException {
        try (QueueHandle handle = hconn.queueManager.open(queue, MQOO_INQUIRE)) {
            return handle.inquire();
        }
    }
}
