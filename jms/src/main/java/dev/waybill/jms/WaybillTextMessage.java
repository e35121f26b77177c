package dev.waybill.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.TextMessage;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class WaybillTextMessage extends WaybillMessage implements TextMessage {
    /** The message whose body this still has, in {@link #charset}. */
    private dev.waybill.protocol.@Nullable Message received;

    private final Charset charset;
    private @Nullable String text;

    WaybillTextMessage() {
        charset = UTF_8;
    }

    WaybillTextMessage(dev.waybill.protocol.Message received, Charset charset) {
        this.received = received;
        this.charset = charset;
    }

    @Override
    public void setText(@Nullable String text) throws JMSException {
        checkWritable();
        this.text = text;
    }

    /** What cannot be decoded is replaced, so that no message can fail its consumers for ever. */
    @Override
    public @Nullable String getText() {
        if (text == null && received != null)
            text = new String(received.encoded(), received.headerLength(), received.bodyLength(), charset);
        return text;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        received = null;
        text = null;
    }

    @Override
    @Nullable
    Object body() {
        return getText();
    }

    /** Text that is not well formed can be had as bytes too. */
    @Override
    @Nullable
    Object bodyFor(Class<?> type) {
        if (type != byte[].class || received == null) return getText();
        try {
            return charset.newDecoder().decode(received.bodyView()).toString();
        } catch (CharacterCodingException malformed) {
            return received.body();
        }
    }

    @Override
    void writeBody(MessageBuilder builder, Descriptor descriptor) throws JMSException {
        if (received == null && text == null) descriptor.markBody(builder, JmsBody.NULL_TEXT);
        Charset wanted = UTF_8;
        if (descriptor == Descriptor.USUAL) {
            builder.set(Field.FORMAT, Mqi.MQFMT_STRING);
        } else {
            wanted = Ccsid.charsetOf(descriptor.ccsid(), descriptor.encoding());
            if (wanted == null || !wanted.canEncode())
                throw new MessageFormatException("this JDK cannot write text in CCSID " + descriptor.ccsid());
            descriptor.describeBody(builder, descriptor.format(Mqi.MQFMT_STRING), descriptor.encoding());
        }
        if (received != null && wanted.equals(charset))
            builder.body(received.encoded(), received.headerLength(), received.bodyLength());
        else builder.body(encode(Objects.requireNonNullElse(getText(), ""), wanted));
    }

    private static byte[] encode(String text, Charset charset) throws JMSException {
        if (!charset.equals(UTF_8) && !charset.newEncoder().canEncode(text))
            throw new MessageFormatException(
                    "the text has characters that " + charset + " lacks; choose another CCSID");
        return text.getBytes(charset);
    }
}
