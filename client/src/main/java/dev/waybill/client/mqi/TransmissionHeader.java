package dev.waybill.client.mqi;

import static dev.waybill.protocol.Mqi.MQENC_NATIVE;
import static dev.waybill.protocol.Mqi.MQFMT_XMIT_Q_HEADER;
import static dev.waybill.protocol.Mqi.MQMD_VERSION_1;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Ccsid;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Reason;
import java.util.List;

/** MQXQH, which says where a message on a transmission queue is going. The queue manager keeps that in fields, so it is made and taken apart here. */
final class TransmissionHeader {
    private static final String STRUC_ID = "XQH";
    private static final int LENGTH = 428;

    private TransmissionHeader() {}

    /** Adds none if the message has no destination. */
    static Content before(Content next, Delivery delivery) throws MqException {
        Message message = delivery.message();
        String queue = message.get(Field.XMIT_Q);
        if (queue == null) return next;
        MQMD original = new MQMD();
        Descriptors.fill(original, delivery, "");
        original.version = MQMD_VERSION_1;
        next.describeIn(original);
        Content whole =
                new Content(MQFMT_XMIT_Q_HEADER, MQENC_NATIVE, Ccsid.UTF_8, new byte[LENGTH + next.data().length]);
        Struct out = whole.struct(Reason.TARGET_CCSID_ERROR)
                .text(STRUC_ID, 4)
                .number(1)
                .text(queue, Names.MAX_LENGTH)
                .text(message.get(Field.XMIT_Q_MGR, ""), Names.MAX_LENGTH);
        DescriptorLayout.write(original, out);
        out.bytes.put(next.data());
        return whole;
    }

    /** The message that the header describes, addressed as it says. A version 1 descriptor has no group, so that is the outer one's. */
    static Message absorb(Message outer, Content given, MQPMO pmo) throws MqException {
        Struct in = given.struct(Reason.XQH_ERROR);
        if (given.data().length < LENGTH || !in.text(4).equals(STRUC_ID) || in.number() != 1)
            throw in.wrong("the data does not start with an MQXQH in the descriptor's Encoding and CodedCharSetId");
        String queue = in.text(Names.MAX_LENGTH);
        String queueManager = in.text(Names.MAX_LENGTH);
        MQMD original = DescriptorLayout.read(in);
        MessageBuilder builder = Descriptors.builder(original);
        for (Field<?> field :
                List.of(Field.GROUP_ID, Field.MSG_SEQ_NUMBER, Field.OFFSET, Field.MSG_FLAGS, Field.ORIGINAL_LENGTH))
            builder.copy(field, outer);
        Message inner = Composer.compose(
                builder.build(),
                given.after(LENGTH, Struct.trimmed(original.format), original.encoding, original.codedCharSetId),
                pmo);
        return inner.toBuilder()
                .set(Field.XMIT_Q, queue)
                .set(Field.XMIT_Q_MGR, queueManager)
                .set(Field.XMIT_ID, Ids.uniqueNumber())
                .build();
    }
}
