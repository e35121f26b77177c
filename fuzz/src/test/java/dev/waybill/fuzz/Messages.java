package dev.waybill.fuzz;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.JmsBody;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.TriggerMessage;
import java.util.List;

/** Messages for seeds, with a value of every type between them. */
public final class Messages {
    public static final Message PLAIN =
            Message.builder().property("n", 2).text("tea").build();

    public static final Message FULL = Message.builder()
            .correlationText("order 7")
            .report(Mqi.MQRO_COA | Mqi.MQRO_COD | Mqi.MQRO_EXPIRATION_WITH_DATA | Mqi.MQRO_PASS_CORREL_ID)
            .lifetimeMillis(1500)
            .set(Field.REPLY_TO_Q, "B")
            .set(Field.GROUP_ID, new byte[24])
            .set(Field.MSG_FLAGS, Mqi.MQMF_MSG_IN_GROUP)
            .set(Field.ACCOUNTING_TOKEN, new byte[32])
            .set(Field.PUT_TIME, 1000L)
            .set(Field.CODED_CHAR_SET_ID, 500)
            .set(
                    Field.RFH2_FOLDERS,
                    new Encoder(16).putString("<own><a>1</a></own>").toArray())
            .set(Field.JMS_BODY, JmsBody.MAP)
            .property("a", true)
            .property("b", (short) 1)
            .property("c", 'c')
            .property("d", 1.5)
            .property("e", 2.5f)
            .property("f", null)
            .body(new Encoder(16).putString("cups").putValue(2).toArray())
            .build();

    public static final List<Message> ALL = List.of(
            PLAIN,
            FULL,
            FULL.toBuilder().set(Field.XMIT_Q, "A").set(Field.XMIT_Q_MGR, "FAR").build(),
            DeadLetterHeader.of(PLAIN, 2053, "A", "QM1", "QM1", 0).addTo(PLAIN),
            new TriggerMessage("A", "P", "", 6, "run", "", "").toMessage().build());

    private Messages() {}

    public static List<byte[]> encoded() {
        return ALL.stream().map(message -> message.encoded().clone()).toList();
    }
}
