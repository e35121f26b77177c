package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_MD_EXTENSION;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_2;
import static dev.waybill.protocol.Mqi.MQMF_NONE;
import static dev.waybill.protocol.Mqi.MQOL_UNDEFINED;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;

/** MQMDE, the header that carries the fields which a version 1 descriptor lacks. */
final class Extension {
    private static final String STRUC_ID = "MDE";
    private static final int LENGTH = 72;

    private Extension() {}

    /** Adds none if those fields are all at their defaults. */
    static Content before(Content next, Message message, int encoding, int ccsid) throws MqException {
        Place place = Place.of(message);
        int originalLength = message.get(Field.ORIGINAL_LENGTH, MQOL_UNDEFINED);
        if (place.equals(Place.NONE) && Place.flagsOf(message) == MQMF_NONE && originalLength == MQOL_UNDEFINED)
            return next;
        Content whole = new Content(MQFMT_MD_EXTENSION, encoding, ccsid, new byte[LENGTH + next.data().length]);
        Struct out = whole.struct(Reason.TARGET_CCSID_ERROR)
                .text(STRUC_ID, 4)
                .number(MQMD_VERSION_2)
                .number(LENGTH);
        out.number(next.encoding()).number(next.ccsid()).text(next.format(), 8).number(0);
        out.raw(place.groupId(), Ids.LENGTH).number(place.sequence()).number(place.offset());
        out.number(Place.flagsOf(message)).number(originalLength).bytes.put(next.data());
        return whole;
    }

    /** Makes the descriptor a version 2 one with the header's fields, and returns the data that follows. */
    static byte[] moveInto(MQMD md, byte[] data) throws MqException {
        Content given = Content.of(md, data);
        Struct in = given.struct(Reason.MDE_ERROR);
        if (!in.text(4).equals(STRUC_ID)
                || in.number() != MQMD_VERSION_2
                || in.number() != LENGTH
                || data.length < LENGTH)
            throw in.wrong("the data does not start with an MQMDE in the descriptor's Encoding and CodedCharSetId");
        int encoding = in.number();
        int ccsid = in.number();
        Content next = given.after(LENGTH, in.text(8), encoding, ccsid);
        next.describeIn(md);
        var _ = in.number();
        md.version = MQMD_VERSION_2;
        md.groupId = in.raw(Ids.LENGTH);
        md.msgSeqNumber = in.number();
        md.offset = in.number();
        md.msgFlags = in.number();
        md.originalLength = in.number();
        return next.data();
    }
}
