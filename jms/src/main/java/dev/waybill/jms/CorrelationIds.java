package dev.waybill.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.MessageBuilder;
import java.util.Arrays;

/** Where a JMSCorrelationID goes in the message descriptor. {@code Message.correlationText} reads it back. */
public final class CorrelationIds {
    private CorrelationIds() {}

    /** {@code ID:} and 48 hex digits is the CorrelId itself. Other text gives its first 24 bytes, and is kept whole too. */
    public static void write(String text, MessageBuilder builder) {
        byte[] id = Ids.fromText(text);
        builder.correlId(id != null ? id : Arrays.copyOf(text.getBytes(UTF_8), Ids.LENGTH));
        if (id == null || Ids.isNone(id) || !Ids.toText(id).equals(text)) builder.set(Field.JMS_CORRELATION_ID, text);
    }
}
