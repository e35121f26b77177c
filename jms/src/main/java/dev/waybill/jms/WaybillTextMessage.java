package dev.waybill.jms;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MessageBuilder;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import org.jspecify.annotations.Nullable;

final class WaybillTextMessage extends WaybillMessage implements TextMessage {
    private dev.waybill.protocol.@Nullable Message undecoded;
    private @Nullable String text;

    WaybillTextMessage() {}

    WaybillTextMessage(dev.waybill.protocol.Message received) {
        undecoded = received;
    }

    @Override
    public void setText(@Nullable String text) throws JMSException {
        checkWritable();
        this.text = text;
    }

    @Override
    public @Nullable String getText() {
        if (undecoded != null) text = undecoded.text();
        undecoded = null;
        return text;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        undecoded = null;
        text = null;
    }

    @Override
    @Nullable
    Object body() {
        return getText();
    }

    @Override
    void writeBody(MessageBuilder builder) {
        String body = getText();
        if (body == null) builder.set(Field.JMS_BODY, JmsBody.NULL_TEXT);
        builder.text(body == null ? "" : body);
    }
}
