package dev.waybill.jms;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Mqi;

/** Chooses the type of a received message. */
final class BodyKind {

    private BodyKind() {}

    /** Wraps a delivery in the right type of message. Any body that is not known can be had as bytes. */
    static WaybillMessage wrap(Delivery delivery, Source source) {
        var wire = delivery.message();
        Byte kind = wire.get(Field.JMS_BODY);
        WaybillMessage message;
        if (kind == null) {
            message = Mqi.MQFMT_STRING.equals(wire.get(Field.FORMAT))
                    ? new WaybillTextMessage(wire)
                    : new WaybillBytesMessage(wire);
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
