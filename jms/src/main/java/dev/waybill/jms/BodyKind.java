package dev.waybill.jms;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Mqi;

/** The values of {@link Field#JMS_BODY}. They are stored, so they never change. */
final class BodyKind {
    static final byte NONE = 0;
    static final byte MAP = 1;
    static final byte STREAM = 2;
    static final byte OBJECT = 3;
    static final byte NULL_TEXT = 4;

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
                case NONE -> new WaybillMessage();
                case MAP -> new WaybillMapMessage(wire);
                case STREAM -> new WaybillStreamMessage(wire);
                case OBJECT -> new WaybillObjectMessage(wire, source.filter());
                case NULL_TEXT -> new WaybillTextMessage();
                default -> new WaybillBytesMessage(wire);
            };
        }
        message.received(delivery, source);
        return message;
    }
}
