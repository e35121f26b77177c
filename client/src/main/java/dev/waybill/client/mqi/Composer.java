package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_DEAD_LETTER_HEADER;
import static dev.waybill.protocol.Mqi.MQFMT_RF_HEADER_2;

import dev.waybill.client.MqException;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;

/** Makes a message of a descriptor and data, taking the properties out of its MQRFH2 and its message handles. */
final class Composer {
    private Composer() {}

    static Message compose(Message described, Content given, MQPMO pmo) throws MqException {
        // The application's own segments keep their headers, since their offsets count them.
        boolean whole = Place.isWhole(described);
        if (!whole || !given.format().equals(MQFMT_DEAD_LETTER_HEADER)) return absorb(described, given, whole, pmo);
        Message dead = given.writeTo(described.toBuilder()).build();
        DeadLetterHeader header = DeadLetterHeader.read(dead);
        if (header == null) return absorb(described, given, true, pmo);
        Content original =
                given.after(DeadLetterHeader.LENGTH, header.format(), header.encoding(), header.codedCharSetId());
        return header.before(absorb(described, original, true, pmo));
    }

    private static Message absorb(Message described, Content given, boolean whole, MQPMO pmo) throws MqException {
        Folders folders = new Folders();
        Content content = given;
        if (whole && given.format().equals(MQFMT_RF_HEADER_2)) {
            Rfh2 header = Rfh2.read(given, Reason.RFH_ERROR);
            for (String folder : header.folders()) folders.add(folder);
            content = header.next();
        }
        if (pmo.originalMsgHandle != null) folders.properties.putAll(pmo.originalMsgHandle.properties);
        if (pmo.newMsgHandle != null) folders.properties.putAll(pmo.newMsgHandle.properties);
        return folders.isEmpty()
                ? content.writeTo(described.toBuilder()).build()
                : FoldersIn.apply(folders, described, content);
    }
}
