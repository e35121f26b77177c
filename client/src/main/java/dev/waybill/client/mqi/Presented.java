package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static dev.waybill.protocol.Mqi.MQGMO_CONVERT;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message as one get's options have it: with or without an MQRFH2, and converted or not. */
record Presented(Delivery delivery, Content content, Map<String, @Nullable Object> properties, Reason warning) {
    static Presented of(Delivery delivery, GetRequest request, String queue) throws MqException {
        Message message = delivery.message();
        Folders folders = FoldersOut.of(message, queue);
        // A header on a later segment would end up in the middle of the data.
        boolean headless =
                message.get(Field.JMS_PLAIN, false) || Place.of(message).offset() > 0;
        List<String> header = headless ? List.of() : request.wantsRfh2(folders) ? folders.texts() : folders.others;
        Content content = contentOf(message, header);
        if (request.needsExtension) content = Extension.before(content, message, MQENC_NATIVE, Ccsid.UTF_8);
        Reason warning = delivery.warning();
        if (request.has(MQGMO_CONVERT)) {
            try {
                Content converted = request.conversion.convert(content);
                if (request.fits(converted) || !request.fits(content)) content = converted;
                else warning = Reason.CONVERTED_MSG_TOO_BIG;
            } catch (MqException unconverted) {
                if (warning == Reason.NONE) warning = unconverted.reason();
            }
        }
        return new Presented(delivery, TransmissionHeader.before(content, delivery), folders.properties, warning);
    }

    /** The same, for a message that did not fit and stays on the queue. */
    Presented left() {
        return new Presented(delivery, content, properties, Reason.TRUNCATED_MSG_FAILED);
    }

    /** A dead-letter header stays first, where a handler looks for it. */
    static Content contentOf(Message message, List<String> folders) throws MqException {
        DeadLetterHeader dead = Place.isWhole(message) && (!folders.isEmpty() || message.get(Field.JMS_BODY) != null)
                ? DeadLetterHeader.read(message)
                : null;
        if (dead == null) return Rfh2.before(folders, body(message));
        Content original = Rfh2.before(folders, body(dead.removeFrom(message)));
        Message whole = dead.before(original.writeTo(Message.builder()).build());
        return Content.of(whole, whole.body());
    }

    private static Content body(Message message) {
        byte kind = message.get(Field.JMS_BODY, JmsBody.NONE);
        Content stored = Content.of(message, message.body());
        boolean typed = (kind == JmsBody.MAP || kind == JmsBody.STREAM)
                && Place.isWhole(message)
                && (stored.format().isEmpty() || stored.format().equals(MQFMT_STRING));
        try {
            return typed ? XmlBodies.toXml(kind, stored.data()) : stored;
        } catch (MalformedException notTyped) {
            return stored;
        }
    }
}
