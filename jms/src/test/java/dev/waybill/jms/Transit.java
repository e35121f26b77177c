package dev.waybill.jms;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import jakarta.jms.JMSException;

/** Takes a message to its encoded form and back, as a send and a receive would. */
final class Transit {
    private Transit() {}

    static dev.waybill.protocol.Message encode(WaybillMessage message) throws JMSException {
        MessageBuilder builder = SendOptions.DEFAULT.newMessage().set(Field.JMS_TIMESTAMP, 1L);
        message.writeTo(builder, DestinationOptions.NONE);
        return dev.waybill.protocol.Message.parse(builder.build().encoded());
    }

    static WaybillMessage receive(dev.waybill.protocol.Message wire, String allowedPackages) {
        Source source = new Source(
                () -> {},
                new WaybillQueue("", "Q1", DestinationOptions.NONE),
                "QM1",
                ObjectFilter.allowing(allowedPackages));
        return BodyKind.wrap(new Delivery(wire, 0, false, Mqi.MQEI_UNLIMITED, 1), source);
    }

    static WaybillMessage carry(WaybillMessage message) throws JMSException {
        return receive(encode(message), "");
    }
}
