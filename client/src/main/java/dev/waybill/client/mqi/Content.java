package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQCCSI_INHERIT;
import static dev.waybill.protocol.Mqi.MQCCSI_Q_MGR;
import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFMT_NONE;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Message data as an MQI application has it, with the three fields that describe its start. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy of a long body would be dear.
record Content(String format, int encoding, int ccsid, byte[] data) {
    static Content of(Message message, byte[] data) {
        return new Content(
                message.get(Field.FORMAT, MQFMT_NONE),
                message.get(Field.ENCODING, MQENC_NATIVE),
                message.get(Field.CODED_CHAR_SET_ID, Ccsid.UTF_8),
                data);
    }

    static Content of(MQMD md, byte[] data) {
        return new Content(Struct.trimmed(md.format), md.encoding, Descriptors.ccsid(md.codedCharSetId), data);
    }

    /** What follows a header that gives these fields for it. */
    Content after(int headerLength, String nextFormat, int nextEncoding, int nextCcsid) {
        return new Content(
                nextFormat,
                nextEncoding,
                nextCcsid == MQCCSI_INHERIT || nextCcsid == MQCCSI_Q_MGR ? ccsid : nextCcsid,
                Arrays.copyOfRange(data, headerLength, data.length));
    }

    Struct struct(Reason ifWrong) throws MqException {
        return Struct.over(data, encoding, ccsid, ifWrong);
    }

    /** Fails, where a String would replace what it cannot decode. */
    String text(Reason ifUnknown, Reason ifMalformed) throws MqException {
        Charset charset = Ccsid.charsetOf(ccsid, encoding);
        if (charset == null)
            throw new MqException(ifUnknown.because("this JDK has no character set for CCSID " + ccsid));
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(data)).toString();
        } catch (CharacterCodingException e) {
            throw new MqException(ifMalformed.because("the data is not text in CCSID " + ccsid));
        }
    }

    void describeIn(MQMD md) {
        md.format = format;
        md.encoding = encoding;
        md.codedCharSetId = ccsid;
    }

    MessageBuilder writeTo(MessageBuilder builder) {
        builder.without(Field.FORMAT).without(Field.ENCODING).without(Field.CODED_CHAR_SET_ID);
        if (!format.isEmpty()) builder.set(Field.FORMAT, format);
        if (encoding != MQENC_NATIVE) builder.set(Field.ENCODING, encoding);
        if (ccsid != Ccsid.UTF_8) builder.set(Field.CODED_CHAR_SET_ID, ccsid);
        return builder.body(data);
    }
}
