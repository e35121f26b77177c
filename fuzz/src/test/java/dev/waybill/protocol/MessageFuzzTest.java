package dev.waybill.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.fuzz.Fuzzer;
import dev.waybill.fuzz.Messages;
import java.util.Arrays;
import java.util.List;

/** The queue manager checks a message once, and then uses it as sound. */
class MessageFuzzTest extends Fuzzer {
    private static final MessageContext CONTEXT = new MessageContext("ann", "test", Mqi.MQAT_JAVA);
    private static final List<String> SELECTABLE = List.of(
            "n",
            "JMSCorrelationID",
            "JMSTimestamp",
            "JMSXUserID",
            "Root.MQMD.CorrelId",
            "Root.MQMD.GroupId",
            "Root.MQMD.AccountingToken",
            "Root.MQMD.PutDate",
            "Root.MQMD.PutTime",
            "Root.MQMD.Expiry");

    @Override
    protected List<byte[]> seeds() {
        return Messages.encoded();
    }

    @Override
    protected boolean parse(byte[] input) {
        byte[] arriving = new byte[CONTEXT.gap() + input.length];
        System.arraycopy(input, 0, arriving, CONTEXT.gap(), input.length);
        Message message;
        try {
            message = CONTEXT.receive(arriving, Mqi.MQPMO_NONE);
        } catch (MalformedException _) {
            return false;
        }
        assertThat(message.get(Field.USER_IDENTIFIER)).isEqualTo("ann");
        assertThat(message.body()).isEqualTo(Message.parse(input).body());
        assertThat(Message.parse(message.toBuilder().build().encoded())
                        .properties()
                        .keySet())
                .isEqualTo(message.properties().keySet());
        assertThat(Ids.fromText(Ids.toText(message.correlId()))).isEqualTo(message.correlId());
        assertThat(message.get(Field.GROUP_ID, new byte[Ids.LENGTH])).hasSize(Ids.LENGTH);
        SELECTABLE.forEach(message::value);
        var _ = Arrays.asList(message.text(), TriggerMessage.read(message));
        DeadLetterHeader dead = DeadLetterHeader.read(message);
        if (dead != null)
            assertThat(dead.addTo(dead.removeFrom(message)).bodyLength()).isEqualTo(message.bodyLength());
        return true;
    }
}
