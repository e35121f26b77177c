package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_S390;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.fuzz.Fuzzer;
import dev.waybill.fuzz.Messages;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import java.util.List;

/** Whatever a queue manager takes from one sender must not fail another application's get. */
class PresentationFuzzTest extends Fuzzer {
    @Override
    protected List<byte[]> seeds() {
        return Messages.encoded();
    }

    @Override
    protected boolean parse(byte[] input) throws MqException {
        Message message;
        try {
            message = Message.parse(input);
        } catch (MalformedException _) {
            return false;
        }
        Delivery delivery = new Delivery(message, 0, false, -1, 1);
        MQMD md = new MQMD();
        Descriptors.fill(md, delivery, "QM1");
        assertThat(md.msgId).isEqualTo(message.msgId());
        Content content = TransmissionHeader.before(
                Presented.contentOf(message, FoldersOut.of(message, "A").texts()), delivery);
        try {
            var _ = new Conversion(MQENC_S390, 1047).convert(content);
        } catch (MqException _) {
            // A warning, with which the application is given the data as it was.
        }
        return true;
    }
}
