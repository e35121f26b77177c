package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQGMO_COMPLETE_MSG;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A message joined from its segments. If one is missing or differs in its character set or encoding, it is those before
 * that, as one longer segment with a warning.
 *
 * @param next the piece of its group that follows
 */
record Assembly(Delivery whole, @Nullable Place next) {
    /** Gets or browses the segment that a selector finds. */
    interface Segments {
        @Nullable
        Delivery next(String condition) throws MqException;
    }

    static Assembly of(Delivery first, GetRequest request, Segments segments) throws MqException {
        Message head = first.message();
        if (!request.has(MQGMO_COMPLETE_MSG) || Place.isWhole(head))
            return new Assembly(first, Place.after(first, true));
        checkStart(head);
        Content kind = Content.of(head, new byte[0]);
        String alike = " AND Root.MQMD.CodedCharSetId=" + kind.ccsid() + " AND Root.MQMD.Encoding=" + kind.encoding();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Delivery last = first;
        for (Delivery piece = first; piece != null; ) {
            last = piece;
            body.write(
                    piece.message().encoded(),
                    piece.message().headerLength(),
                    piece.message().bodyLength());
            Place place = Place.after(piece, false);
            piece = place == null ? null : segments.next(place.condition() + alike);
        }
        boolean complete = Place.after(last, false) == null;
        int flags = Place.flagsOf(last.message()) & (complete ? ~Place.SEGMENTED : ~0);
        Message joined = Place.of(head)
                .stamp(head.toBuilder(), flags)
                .without(Field.ORIGINAL_LENGTH)
                .body(body.toByteArray())
                .build();
        Delivery whole = new Delivery(
                joined,
                first.backoutCount(),
                first.redelivered(),
                first.remainingMillis(),
                first.examined(),
                joined.bodyLength(),
                complete ? Reason.NONE : Reason.INCOMPLETE_MSG);
        return new Assembly(whole, Place.after(last, true));
    }

    static void checkStart(Message head) throws MqException {
        if (Place.of(head).offset() != 0)
            throw new MqException(Reason.INVALID_MSG_UNDER_CURSOR.because(
                    "MQGMO_COMPLETE_MSG needs the cursor on a message's first segment"));
    }
}
