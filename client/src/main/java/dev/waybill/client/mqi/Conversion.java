package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_DEAD_LETTER_HEADER;
import static dev.waybill.protocol.Mqi.MQFMT_MD_EXTENSION;
import static dev.waybill.protocol.Mqi.MQFMT_RF_HEADER_2;
import static dev.waybill.protocol.Mqi.MQFMT_STRING;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Set;

/** MQGMO_CONVERT: text, and the MQMDE, MQDLH and MQRFH2 headers before it. */
final class Conversion {
    private static final Set<String> HEADERS = Set.of(MQFMT_RF_HEADER_2, MQFMT_DEAD_LETTER_HEADER, MQFMT_MD_EXTENSION);
    private static final int MOST_HEADERS = 32;
    private static final int DLH_LENGTH = DeadLetterHeader.LENGTH;

    private final int encoding;
    private final int ccsid;

    Conversion(int encoding, int ccsid) {
        this.encoding = encoding;
        this.ccsid = Descriptors.ccsid(ccsid);
    }

    /** What it throws is a warning to the application, which is given the data as it was. */
    Content convert(Content from) throws MqException {
        return convert(from, 0);
    }

    private Content convert(Content from, int depth) throws MqException {
        boolean header = HEADERS.contains(from.format());
        if (from.data().length == 0 || (!header && from.ccsid() == ccsid && from.encoding() == encoding))
            return converted(from, from.data());
        if (from.format().equals(MQFMT_STRING)) return converted(from, text(from));
        if (!header || depth == MOST_HEADERS)
            throw new MqException(
                    Reason.FORMAT_ERROR.because("data of format '" + from.format() + "' cannot be converted"));
        if (from.format().equals(MQFMT_DEAD_LETTER_HEADER)) return converted(from, deadLetter(from, depth));
        if (from.format().equals(MQFMT_MD_EXTENSION)) {
            MQMD md = new MQMD();
            from.describeIn(md);
            byte[] rest = Extension.moveInto(md, from.data());
            return Extension.before(
                    convert(Content.of(md, rest), depth + 1),
                    Descriptors.builder(md).build(),
                    encoding,
                    ccsid);
        }
        Rfh2 rfh2 = Rfh2.read(from, Reason.FORMAT_ERROR);
        return new Rfh2(rfh2.folders(), convert(rfh2.next(), depth + 1))
                .write(encoding, ccsid, Reason.TARGET_CCSID_ERROR);
    }

    private byte[] text(Content from) throws MqException {
        Charset target = Ccsid.charsetOf(ccsid, encoding);
        if (target == null || !target.canEncode())
            throw new MqException(Reason.TARGET_CCSID_ERROR.because("this JDK cannot write CCSID " + ccsid));
        if (target.equals(Ccsid.charsetOf(from.ccsid(), from.encoding()))) return from.data();
        try {
            ByteBuffer bytes = target.newEncoder()
                    .encode(CharBuffer.wrap(from.text(Reason.SOURCE_CCSID_ERROR, Reason.NOT_CONVERTED)));
            byte[] text = new byte[bytes.remaining()];
            bytes.get(text);
            return text;
        } catch (CharacterCodingException e) {
            throw new MqException(
                    Reason.NOT_CONVERTED.because("the text has a character that CCSID " + ccsid + " lacks"));
        }
    }

    private byte[] deadLetter(Content from, int depth) throws MqException {
        Struct in = from.struct(Reason.FORMAT_ERROR);
        byte[] header = new byte[DLH_LENGTH];
        Struct out = Struct.over(header, encoding, ccsid, Reason.TARGET_CCSID_ERROR);
        out.text(in.text(4), 4)
                .number(in.number())
                .number(in.number())
                .text(in.text(48), 48)
                .text(in.text(48), 48);
        int nextEncoding = in.number();
        int nextCcsid = in.number();
        String nextFormat = in.text(8);
        out.number(encoding).number(ccsid).text(nextFormat, 8).number(in.number());
        out.text(in.text(28), 28).text(in.text(8), 8).text(in.text(8), 8);
        byte[] rest = convert(from.after(DLH_LENGTH, nextFormat, nextEncoding, nextCcsid), depth + 1)
                .data();
        return ByteBuffer.allocate(DLH_LENGTH + rest.length)
                .put(header)
                .put(rest)
                .array();
    }

    private Content converted(Content from, byte[] data) {
        return new Content(from.format(), encoding, ccsid, data);
    }
}
