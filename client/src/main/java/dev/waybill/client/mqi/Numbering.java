package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;
import static dev.waybill.protocol.Mqi.MQMF_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_NONE;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;
import static dev.waybill.protocol.Mqi.MQPMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.util.function.Supplier;

/** Gives a put its place in a group, and holds it to the rules of logical order. */
record Numbering(Place place, int flags, Reason warning) {
    private static final int FLAGS = Place.IN_GROUP | Place.SEGMENTED | MQMF_SEGMENTATION_ALLOWED;

    static Numbering of(MQMD md, int options, Message message, int length, Progress progress, Supplier<byte[]> ids)
            throws MqException {
        boolean logical = (options & MQPMO_LOGICAL_ORDER) != 0;
        if (logical && md.version == MQMD_VERSION_1)
            throw new MqException(Reason.WRONG_MD_VERSION.because("MQPMO_LOGICAL_ORDER needs a version 2 MQMD"));
        int flags = md.version == MQMD_VERSION_1 ? MQMF_NONE : checked(md.msgFlags, length);
        Progress.Current current = progress.current();
        if (logical && current != null) {
            Outcome outcome = follows(current, flags, options, message);
            if (outcome.failed()) throw new MqException(outcome);
            return new Numbering(current.next(), flags, Reason.NONE);
        }
        Place place = Place.NONE;
        if (flags != MQMF_NONE) {
            boolean given = !logical && !Ids.isNone(Ids.padded(md.groupId));
            String group = Ids.toText(given ? Ids.padded(md.groupId) : ids.get());
            place = new Place(
                    group,
                    logical || (flags & Place.IN_GROUP) == 0 ? 1 : md.msgSeqNumber,
                    logical || (flags & Place.SEGMENTED) == 0 ? 0 : md.offset);
        }
        if (place.sequence() < 1)
            throw new MqException(Reason.MSG_SEQ_NUMBER_ERROR.because(
                    "MsgSeqNumber " + place.sequence() + "; a group counts from 1"));
        if (place.offset() < 0)
            throw new MqException(
                    Reason.OFFSET_ERROR.because("Offset " + place.offset() + "; a message counts from 0"));
        boolean leaves = current != null && !current.next().equals(place);
        return new Numbering(place, flags, leaves ? progress.ifLeft() : Reason.NONE);
    }

    /** The last of a kind is one of that kind, whether or not it says so. */
    private static int checked(int given, int length) throws MqException {
        if ((given & ~FLAGS) != 0)
            throw new MqException(
                    Reason.MSG_FLAGS_ERROR.because("MsgFlags " + given + " has bits that are not MQMF_ flags"));
        if ((given & Place.SEGMENTED) == MQMF_SEGMENT && length == 0)
            throw new MqException(Reason.SEGMENT_LENGTH_ZERO.because("only the last segment may be empty"));
        return given
                | ((given & Place.IN_GROUP) == 0 ? 0 : MQMF_MSG_IN_GROUP)
                | ((given & Place.SEGMENTED) == 0 ? 0 : MQMF_SEGMENT);
    }

    private static Outcome follows(Progress.Current current, int flags, int options, Message message) {
        boolean fits = current.next().offset() > 0
                ? (flags & MQMF_SEGMENT) != 0 && (flags & Place.IN_GROUP) == (current.flags() & Place.IN_GROUP)
                : (flags & MQMF_MSG_IN_GROUP) != 0;
        if (!fits) return current.incomplete();
        if (message.persistence() != current.persistence())
            return Reason.INCONSISTENT_PERSISTENCE.because("group "
                    + current.next().group() + " was begun as " + current.persistence() + ", and must go on so");
        return current.checkSyncpoint((options & MQPMO_SYNCPOINT) != 0);
    }
}
