package dev.waybill.examples;

import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static dev.waybill.protocol.Mqi.MQGMO_CONVERT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQMT_REPLY;
import static dev.waybill.protocol.Mqi.MQMT_REQUEST;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOP_REGISTER;
import static dev.waybill.protocol.Mqi.MQOP_START;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.client.MqException;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQCBD;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.embedded.EmbeddedQueueManager;
import java.util.Locale;

/** An MQI service answers from a callback, and its client waits for the reply on a temporary queue. */
public final class RequestAndReply {
    private static final String OBJECTS = """
            DEFINE QLOCAL(SHOUT) DEFPSIST(NO)
            DEFINE QMODEL(REPLIES) DEFTYPE(TEMPDYN)
            """;

    private RequestAndReply() {}

    public static void main(String[] args) throws Exception {
        try (EmbeddedQueueManager qm =
                        EmbeddedQueueManager.builder().mqsc(OBJECTS).start();
                Hconn service = Hconn.conn(qm.url());
                Hconn client = Hconn.conn(qm.url())) {
            service.open(new MQOD("SHOUT"), MQOO_INPUT_SHARED)
                    .cb(
                            MQOP_REGISTER,
                            MQCBD.consumer((hconn, md, gmo, data, context) -> answer(hconn, md, data)),
                            new MQMD(),
                            new MQGMO(MQGMO_SYNCPOINT));
            service.ctl(MQOP_START);

            MQOD replyQueue = new MQOD("REPLIES");
            Hobj replies = client.open(replyQueue, MQOO_INPUT_EXCLUSIVE);
            MQMD request = new MQMD();
            request.msgType = MQMT_REQUEST;
            request.format = MQFMT_STRING;
            request.replyToQ = replyQueue.objectName;
            client.put1(new MQOD("SHOUT"), request, new MQPMO(), "tea".getBytes(UTF_8));

            MQMD reply = new MQMD();
            reply.correlId = request.msgId;
            System.out.println("The reply is "
                    + new String(
                            replies.get(reply, new MQGMO(MQGMO_CONVERT, 60_000)).data(), UTF_8));
        }
    }

    private static void answer(Hconn hconn, MQMD request, byte[] data) throws MqException {
        MQMD reply = new MQMD();
        reply.msgType = MQMT_REPLY;
        reply.format = MQFMT_STRING;
        reply.correlId = request.msgId;
        hconn.put1(
                new MQOD(request.replyToQ),
                reply,
                new MQPMO(MQPMO_SYNCPOINT),
                new String(data, UTF_8).toUpperCase(Locale.ROOT).getBytes(UTF_8));
        hconn.cmit();
    }
}
