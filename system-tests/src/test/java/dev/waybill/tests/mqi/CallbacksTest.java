package dev.waybill.tests.mqi;

import static dev.waybill.protocol.Mqi.MQCBDO_DEREGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_REGISTER_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_START_CALL;
import static dev.waybill.protocol.Mqi.MQCBDO_STOP_CALL;
import static dev.waybill.protocol.Mqi.MQCBT_MESSAGE_CONSUMER;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_COMPLETE_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQMF_LAST_SEGMENT;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOP_REGISTER;
import static dev.waybill.protocol.Mqi.MQOP_RESUME;
import static dev.waybill.protocol.Mqi.MQOP_START;
import static dev.waybill.protocol.Mqi.MQOP_START_WAIT;
import static dev.waybill.protocol.Mqi.MQOP_STOP;
import static dev.waybill.protocol.Mqi.MQOP_SUSPEND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQCBD;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.protocol.Reason;
import dev.waybill.tests.Eventually;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class CallbacksTest extends MqiFixture {
    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();
    private final MQCBD.Callback record = (connection, md, gmo, data, context) ->
            calls.add(context.callType() + ":" + context.reason().code() + ":" + new String(data, UTF_8));

    private static void send(String to, MQMD md, String text) throws MqException {
        try (Hconn sender = Hconn.conn(server.url())) {
            sender.put1(new MQOD(to), md, new MQPMO(), text.getBytes(UTF_8));
        }
    }

    @Test
    void consumersOfSeveralQueuesShareAConnectionThroughARestart() throws Exception {
        Hobj browsed = define(".B", MQOO_BROWSE);
        int everyCall = MQCBDO_REGISTER_CALL | MQCBDO_START_CALL | MQCBDO_STOP_CALL | MQCBDO_DEREGISTER_CALL;
        queue.cb(MQOP_REGISTER, new MQCBD(MQCBT_MESSAGE_CONSUMER, everyCall, record), new MQMD(), new MQGMO());
        hconn.ctl(MQOP_START);
        assertThat(List.of(calls.take(), calls.take())).containsExactly("3:0:", "1:0:");
        fails(2500, hconn::cmit);
        server.restart();
        send(name, textMd(), "a");
        assertThat(calls.take()).isEqualTo("6:0:a");
        hconn.ctl(MQOP_SUSPEND);
        browsed.cb(MQOP_REGISTER, MQCBD.consumer(record), new MQMD(), new MQGMO(MQGMO_BROWSE_FIRST));
        put("b");
        hconn.ctl(MQOP_RESUME);
        assertThat(calls.take()).isEqualTo("6:0:b");
        for (String text : List.of("c", "d", "e")) {
            send(name + ".B", textMd(), text);
            assertThat(calls.take()).isEqualTo("7:0:" + text);
        }
        hconn.ctl(MQOP_STOP);
        queue.close();
        assertThat(calls).containsExactly("2:0:", "4:0:");
        assertThat(server.status(name + ".B", "CURDEPTH")).isEqualTo(3);
    }

    @Test
    void aConsumerCommitsAndStopsTheThreadThatWaitsForIt() throws Exception {
        fails(2446, () -> hconn.ctl(MQOP_START));
        put("a");
        put("b");
        queue.cb(
                MQOP_REGISTER,
                MQCBD.consumer((connection, md, gmo, data, context) -> {
                    record.call(connection, md, gmo, data, context);
                    if (context.reason() == Reason.NO_MSG_AVAILABLE) connection.ctl(MQOP_STOP);
                    else if (data[0] == 'a' && md.backoutCount == 0) connection.back();
                    else connection.cmit();
                }),
                new MQMD(),
                new MQGMO(MQGMO_SYNCPOINT, 20));
        hconn.ctl(MQOP_START_WAIT);
        assertThat(calls).containsExactly("6:0:a", "6:0:a", "6:0:b", "5:2033:");
        assertThat(depth()).isZero();
    }

    @Test
    void aConsumerOfWholeMessagesIsWokenByTheMissingSegment() throws Exception {
        piece("M", 1, 0, MQMF_SEGMENT, "ab");
        put("plain");
        queue.cb(MQOP_REGISTER, MQCBD.consumer(record), new MQMD(), new MQGMO(MQGMO_COMPLETE_MSG));
        hconn.ctl(MQOP_START);
        assertThat(calls.take()).isEqualTo("6:0:plain");
        MQMD last = flagged(MQMF_LAST_SEGMENT);
        last.groupId = "M".getBytes(UTF_8);
        last.offset = 2;
        send(name, last, "c");
        assertThat(calls.take()).isEqualTo("6:0:abc");
    }

    @Test
    void failuresReachTheConsumerAndTheEventHandlerAndLoseNothing() throws Exception {
        hconn.cb(MQOP_REGISTER, MQCBD.eventHandler(record));
        queue.cb(MQOP_REGISTER, MQCBD.consumer(record), new MQMD(), new MQGMO());
        hconn.ctl(MQOP_START);
        alter("GET(DISABLED)");
        assertThat(List.of(calls.take(), calls.take())).containsExactly("5:2016:", "5:2446:");
        hconn.ctl(MQOP_STOP);
        alter("GET(ENABLED)");
        put("a");
        queue.cb(
                MQOP_REGISTER,
                MQCBD.consumer((connection, md, gmo, data, context) -> {
                    throw new IllegalStateException("a fault in the application");
                }),
                new MQMD(),
                new MQGMO(MQGMO_SYNCPOINT));
        hconn.ctl(MQOP_START_WAIT);
        assertThat(calls).containsExactly("5:2486:");
        hconn.back();
        calls.clear();
        queue.cb(
                MQOP_REGISTER,
                MQCBD.consumer((connection, md, gmo, data, context) -> {
                    throw new NoClassDefFoundError("a class that the application lacks");
                }),
                new MQMD(),
                new MQGMO(MQGMO_SYNCPOINT));
        hconn.ctl(MQOP_START_WAIT);
        assertThat(calls).containsExactly("5:2486:");
        hconn.back();
        assertThat(drain(queue, 0)).containsExactly("a");
    }

    @Test
    void idleConsumersCanBeStoppedWhileTheQueueManagerIsAway() throws Exception {
        queue.cb(MQOP_REGISTER, new MQCBD(MQCBT_MESSAGE_CONSUMER, MQCBDO_STOP_CALL, record), new MQMD(), new MQGMO());
        hconn.ctl(MQOP_START);
        Eventually.holds(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().endsWith(".BrowseWait")));
        server.close();
        try {
            hconn.ctl(MQOP_STOP);
            assertThat(calls).containsExactly("2:0:");
        } finally {
            server.resume();
        }
    }
}
