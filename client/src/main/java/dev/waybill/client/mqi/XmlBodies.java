package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFMT_NONE;
import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;

/** Map and stream bodies, between their stored form and the XML in which MQI applications have them. */
final class XmlBodies {
    private static final String ENTRY = "elt";

    private XmlBodies() {}

    static Content toXml(byte kind, byte[] stored) {
        StringBuilder xml = new StringBuilder("<" + rootOf(kind) + ">");
        for (Decoder in = new Decoder(ByteBuffer.wrap(stored)); in.hasMore(); ) {
            String name = kind == JmsBody.MAP ? " name=\"" + Element.escaped(in.getString()) + "\"" : "";
            Element.write(xml, ENTRY, name, in.getValue());
        }
        return new Content(MQFMT_STRING, MQENC_NATIVE, Ccsid.UTF_8, (xml + "</" + rootOf(kind) + ">").getBytes(UTF_8));
    }

    /** A map may also be in the older form, which names each element after its entry. */
    static Content fromXml(byte kind, Content xml) throws MqException {
        Encoder stored = new Encoder(xml.data().length);
        if (xml.data().length > 0) {
            Element root = ElementReader.parse(xml.text(Reason.RFH_ERROR, Reason.RFH_ERROR));
            if (!root.name().equals(rootOf(kind))
                    || !root.text().isBlank()
                    || root.children().stream()
                            .anyMatch(item -> !item.children().isEmpty()))
                throw new MqException(Reason.RFH_ERROR.because(
                        "mcd.Msd calls for a body that is a <" + rootOf(kind) + "> of simple elements"));
            for (Element item : root.children()) {
                if (kind == JmsBody.MAP) stored.putString(item.attributes().getOrDefault("name", item.name()));
                stored.putValue(item.value());
            }
        }
        return new Content(MQFMT_NONE, MQENC_NATIVE, Ccsid.UTF_8, stored.toArray());
    }

    private static String rootOf(byte kind) {
        return kind == JmsBody.MAP ? "map" : "stream";
    }
}
