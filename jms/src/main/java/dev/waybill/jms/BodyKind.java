package dev.waybill.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Mqi;
import java.nio.charset.Charset;

/** Chooses the type of a received message. */
final class BodyKind {
    private BodyKind() {}

    /** Wraps a delivery in the right type of message. Any body that is not known can be had as bytes. */
    static WaybillMessage wrap(Delivery delivery, Source source) {
        var wire = delivery.message();
        Byte kind = wire.get(Field.JMS_BODY);
        String format = wire.get(Field.FORMAT, Mqi.MQFMT_NONE);
        WaybillMessage message;
        if (kind == null && format.equals(Mqi.MQFMT_STRING)) {
            Charset charset = wire.get(Field.CODED_CHAR_SET_ID) == null ? UTF_8 : Ccsid.charsetOf(wire);
            message = charset == null ? new WaybillBytesMessage(wire) : new WaybillTextMessage(wire, charset);
        } else if (kind == null || !(format.isEmpty() || format.equals(Mqi.MQFMT_STRING))) {
            // A header, such as a dead-letter queue's, may stand before the body that the kind describes.
            message = new WaybillBytesMessage(wire);
        } else {
            message = switch (kind) {
                case JmsBody.NONE -> new WaybillMessage();
                case JmsBody.MAP -> new WaybillMapMessage(wire);
                case JmsBody.STREAM -> new WaybillStreamMessage(wire);
                case JmsBody.OBJECT -> new WaybillObjectMessage(wire, source.filter());
                case JmsBody.NULL_TEXT -> new WaybillTextMessage();
                default -> new WaybillBytesMessage(wire);
            };
        }
        message.received(delivery, source);
        return message;
    }
}
