package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** Reads and writes the fields of MQ's structures, in one encoding and character set. */
final class Struct {
    final ByteBuffer bytes;
    private final Charset charset;
    private final Reason ifWrong;

    private Struct(ByteBuffer bytes, Charset charset, Reason ifWrong) {
        this.bytes = bytes;
        this.charset = charset;
        this.ifWrong = ifWrong;
    }

    static Struct over(byte[] bytes, int encoding, int ccsid, Reason ifWrong) throws MqException {
        Charset charset = Ccsid.charsetOf(ccsid, encoding);
        if (charset == null || !charset.canEncode() || " ".getBytes(charset).length != 1)
            throw new MqException(ifWrong.because(
                    "a header cannot be in CCSID " + ccsid + "; use one that this JDK has, with one byte for a blank"));
        return new Struct(ByteBuffer.wrap(bytes).order(Ccsid.orderOf(encoding)), charset, ifWrong);
    }

    MqException wrong(String why) {
        return new MqException(ifWrong.because(why));
    }

    int number() throws MqException {
        need(Integer.BYTES);
        return bytes.getInt();
    }

    byte[] raw(int length) throws MqException {
        need(length);
        byte[] field = new byte[length];
        bytes.get(field);
        return field;
    }

    String text(int length) throws MqException {
        return trimmed(new String(raw(length), charset));
    }

    Struct number(int value) {
        bytes.putInt(value);
        return this;
    }

    Struct raw(byte[] value, int length) {
        bytes.put(Arrays.copyOf(value, length));
        return this;
    }

    /** Pads with blanks, and cuts between characters. */
    Struct text(String value, int length) {
        ByteBuffer field = ByteBuffer.wrap(" ".repeat(length).getBytes(charset));
        var _ = charset.newEncoder()
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .onMalformedInput(CodingErrorAction.REPLACE)
                .encode(CharBuffer.wrap(value), field, true);
        return raw(field.array(), length);
    }

    /** A field's text ends at a null, and trailing blanks are padding. */
    static String trimmed(String field) {
        int end = field.indexOf('\0');
        return (end < 0 ? field : field.substring(0, end)).stripTrailing();
    }

    private void need(int length) throws MqException {
        if (length < 0 || length > bytes.remaining())
            throw wrong("a field of " + length + " bytes at offset " + bytes.position() + " does not fit in the "
                    + bytes.limit() + " bytes of its structure");
    }
}
