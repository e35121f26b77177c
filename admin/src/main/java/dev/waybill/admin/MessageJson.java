package dev.waybill.admin;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A message as {@code get --json} prints it, and the console shows it. */
public final class MessageJson {
    private MessageJson() {}

    public static String of(Delivery delivery) {
        Message message = delivery.message();
        return Json.object(json -> {
            json.writeStringProperty("msgId", Ids.toText(message.msgId()));
            writeIfSet(json, "correlationId", message.correlationText());
            writeIfSet(json, "replyToQ", message.get(Field.REPLY_TO_Q));
            writeIfSet(json, "type", message.get(Field.JMS_TYPE));
            json.writeNumberProperty("priority", message.priority());
            json.writeBooleanProperty("persistent", message.isPersistent());
            json.writeStringProperty(
                    "putTime", Instant.ofEpochMilli(message.putTimeMillis()).toString());
            if (delivery.remainingMillis() != Mqi.MQEI_UNLIMITED)
                json.writeNumberProperty("expiresInMillis", delivery.remainingMillis());
            json.writeNumberProperty("backoutCount", delivery.backoutCount());
            json.writeBooleanProperty("redelivered", delivery.redelivered());
            json.writeNumberProperty("examined", delivery.examined());
            json.writeObjectPropertyStart("properties");
            message.properties().forEach((name, value) -> Json.write(json, name, value));
            json.writeEndObject();
            if (Mqi.MQFMT_STRING.equals(message.get(Field.FORMAT))) json.writeStringProperty("text", message.text());
            else json.writeBinaryProperty("base64", message.body());
        });
    }

    private static void writeIfSet(JsonGenerator json, String name, @Nullable String value) {
        if (value != null) json.writeStringProperty(name, value);
    }
}
