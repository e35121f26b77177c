package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQGMO_ALL_MSGS_AVAILABLE;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_COMPLETE_MSG;
import static dev.waybill.protocol.Mqi.MQGMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQMF_LAST_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_MSG_IN_GROUP;
import static dev.waybill.protocol.Mqi.MQMF_SEGMENTATION_ALLOWED;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOP_REGISTER;
import static dev.waybill.protocol.Mqi.MQOP_START;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_LOGICAL_ORDER;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQCBD;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Persistence;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MqiClientTest {
    private static final GetOptions WAIT = GetOptions.DEFAULT.waiting(MQWI_UNLIMITED);

    private LocalQueueManager manager;
    private QueueManager app;

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        manager = new LocalQueueManager(data);
        manager.mqsc("DEFINE QLOCAL(ORDERS)");
        app = manager.connect();
    }

    @AfterEach
    void stop() throws Exception {
        app.close();
        manager.close();
    }

    @Test
    void onlyPersistentMessagesSurviveARestart() throws Exception {
        app.put1("ORDERS", Message.ofText("kept"), MQPMO_NONE);
        app.put1(
                "ORDERS",
                Message.builder()
                        .text("lost")
                        .persistence(Persistence.NOT_PERSISTENT)
                        .build(),
                MQPMO_NONE);

        manager.restart();
        app = manager.connect();

        QueueHandle orders = app.open("ORDERS", MQOO_INPUT_SHARED);
        Delivery kept = orders.get(GetOptions.DEFAULT);
        assertThat(kept.message().text()).isEqualTo("kept");
        assertThat(kept.redelivered()).isFalse();
        assertThat(orders.get(GetOptions.DEFAULT)).isNull();
    }

    @Test
    void aReplyIsFoundByTheMsgIdOfItsRequest() throws Exception {
        QueueHandle orders = app.open("ORDERS", MQOO_OUTPUT | MQOO_INPUT_SHARED);
        byte[] request = orders.put(Message.ofText("request")).msgId();
        orders.put(Message.builder().text("reply").correlId(request).build());

        assertThat(new String(request, 0, 16, US_ASCII)).isEqualTo("AMQ QM1         ");
        assertThat(orders.get(GetOptions.DEFAULT.matchingCorrelId(request))
                        .message()
                        .text())
                .isEqualTo("reply");
        assertThat(orders.get(GetOptions.DEFAULT.matchingMsgId(request))
                        .message()
                        .text())
                .isEqualTo("request");
    }

    @Test
    void aMessageOfManyMegabytesArrivesWholeAfterARestart() throws Exception {
        manager.mqsc("ALTER QLOCAL(ORDERS) MAXMSGL(30000000)");
        byte[] body = new byte[25_000_000];
        new Random(1).nextBytes(body);
        app.put1("ORDERS", Message.builder().body(body).build(), MQPMO_NONE);

        manager.restart();
        app = manager.connect();

        assertThat(app.open("ORDERS", MQOO_INPUT_SHARED).get(WAIT).message().body())
                .isEqualTo(body);
    }

    @Test
    void disconnectCommitsAndCloseBacksOut() throws Exception {
        try (QueueManager other = manager.connect()) {
            other.put1("ORDERS", Message.ofText("dropped"), MQPMO_SYNCPOINT);
        }
        QueueManager other = manager.connect();
        other.put1("ORDERS", Message.ofText("committed"), MQPMO_SYNCPOINT);
        other.disconnect();

        QueueHandle orders = app.open("ORDERS", MQOO_BROWSE);
        assertThat(orders.get(GetOptions.of(MQGMO_BROWSE_NEXT)).message().text())
                .isEqualTo("committed");
        assertThat(orders.get(GetOptions.of(MQGMO_BROWSE_NEXT))).isNull();
    }

    @Test
    void aLostConnectionBacksItsWorkOut() throws Exception {
        app.put1("ORDERS", Message.ofText("job"), MQPMO_NONE);
        try (ClientChannel channel = ClientChannel.open(ClientUrl.parse(manager.url()))) {
            QueueManager doomed = channel.conversation();
            doomed.open("ORDERS", MQOO_INPUT_SHARED).get(GetOptions.of(MQGMO_SYNCPOINT));
            doomed.put1("ORDERS", Message.ofText("never committed"), MQPMO_SYNCPOINT);
        }

        Delivery again = app.open("ORDERS", MQOO_INPUT_SHARED).get(WAIT);
        assertThat(again.message().text()).isEqualTo("job");
        assertThat(again.backoutCount()).isEqualTo(1);
        assertThat(manager.status("ORDERS", "CURDEPTH")).isZero();
    }

    @Test
    void aRefusedUnansweredPutBacksOutTheWholeCommit() throws Exception {
        manager.mqsc("ALTER QLOCAL(ORDERS) MAXDEPTH(1)");
        QueueHandle orders = app.open("ORDERS", MQOO_OUTPUT);
        orders.put(Message.ofText("one"), MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);
        orders.put(Message.ofText("two"), MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);

        assertThatThrownBy(app::commit)
                .hasMessageStartingWith("2003 BACKED_OUT")
                .hasMessageContaining("2053 Q_FULL");
        assertThat(manager.status("ORDERS", "CURDEPTH")).isZero();
    }

    @Test
    void aRefusedUnansweredPutOutsideSyncpointIsThrownByTheClose() throws Exception {
        manager.mqsc("ALTER QLOCAL(ORDERS) PUT(DISABLED)");
        app.open("ORDERS", MQOO_OUTPUT).put(Message.ofText("one"), MQPMO_ASYNC_RESPONSE);

        assertThatThrownBy(app::close).hasMessageStartingWith("2051 PUT_INHIBITED");
    }

    @Test
    void aQueueThatWasDeletedSinceItsLastOpenIsReportedUnknown() throws Exception {
        app.open("ORDERS", MQOO_OUTPUT).close();
        app.commit();
        manager.mqsc("DELETE QLOCAL(ORDERS)");

        assertThatThrownBy(() -> app.open("ORDERS", MQOO_OUTPUT).put(Message.ofText("late")))
                .hasMessageStartingWith("2085 UNKNOWN_OBJECT_NAME");
    }

    @Test
    void exclusiveInputIsFreeAsSoonAsItsCloseReturns() throws Exception {
        try (QueueManager other = manager.connect()) {
            for (int i = 0; i < 50; i++) {
                QueueHandle mine = app.open("ORDERS", MQOO_INPUT_EXCLUSIVE);
                assertThatThrownBy(() -> other.open("ORDERS", MQOO_INPUT_SHARED))
                        .hasMessageStartingWith("2042");
                mine.close();
                other.open("ORDERS", MQOO_INPUT_SHARED).close();
            }
        }
    }

    @Test
    void mistakesNameTheirCause() {
        assertThatThrownBy(() -> app.open("ORDRS", MQOO_OUTPUT))
                .hasMessage("2085 UNKNOWN_OBJECT_NAME: no queue ORDRS on QM1 (did you mean ORDERS?)");
        assertThatThrownBy(() -> app.open("MY QUEUE", MQOO_OUTPUT)).hasMessageContaining("' ' at position 3");
        assertThatThrownBy(() -> app.open("ORDERS", MQOO_BROWSE, "a != 1")).hasMessageStartingWith("2459");
    }

    @Test
    void anInterruptEndsAWaitAndLeavesTheConnectionUsable() throws Exception {
        QueueHandle orders = app.open("ORDERS", MQOO_INPUT_SHARED | MQOO_OUTPUT);
        FutureTask<Delivery> get = new FutureTask<>(() -> orders.get(WAIT));
        Thread getter = new Thread(get);
        getter.start();
        Eventually.holds(() -> manager.status("ORDERS", "WAITERS") == 1);

        getter.interrupt();

        assertThat(get.get()).isNull();
        orders.put(Message.ofText("after"));
        assertThat(orders.get(WAIT).message().text()).isEqualTo("after");
    }

    @Test
    void aStopEndsWaitsAndLetsAnOpenUnitOfWorkCommit() throws Exception {
        app.put1("ORDERS", Message.ofText("in time"), MQPMO_SYNCPOINT);
        try (QueueManager other = QueueManager.connect(manager.url() + "?reconnectMillis=0")) {
            FutureTask<Void> waitThenCommit = new FutureTask<>(() -> {
                assertThatThrownBy(() -> other.open("ORDERS", MQOO_INPUT_SHARED).get(WAIT))
                        .isInstanceOf(MqException.class)
                        .hasMessageStartingWith("2161");
                app.commit();
                return null;
            });
            new Thread(waitThenCommit).start();
            Eventually.holds(() -> manager.status("ORDERS", "WAITERS") == 1);

            manager.restart();
            waitThenCommit.get();
            assertThat(manager.status("ORDERS", "CURDEPTH")).isEqualTo(1);
        }
    }

    @Test
    void aConsumerOnOneMemberIsGivenWholeMessagesSplitOnAnother(@TempDir Path root) throws Exception {
        try (GroupOfProcesses group = new GroupOfProcesses(root, "256m");
                Hconn sender = new Hconn(group.connect(1));
                Hconn receiver = new Hconn(group.connect(2))) {
            group.mqsc(3, "DEFINE QLOCAL(PARTS) QSGDISP(SHARED) MAXMSGL(16)");
            BlockingQueue<Integer> lengths = new LinkedBlockingQueue<>();
            receiver.open(new MQOD("PARTS"), MQOO_INPUT_SHARED)
                    .cb(
                            MQOP_REGISTER,
                            MQCBD.consumer((hconn, md, gmo, data, context) -> lengths.add(data.length)),
                            new MQMD(),
                            new MQGMO(MQGMO_LOGICAL_ORDER | MQGMO_ALL_MSGS_AVAILABLE | MQGMO_COMPLETE_MSG));
            receiver.ctl(MQOP_START);
            Hobj parts = sender.open(new MQOD("PARTS"), MQOO_OUTPUT);
            MQMD md = new MQMD();
            md.msgFlags = MQMF_MSG_IN_GROUP | MQMF_SEGMENTATION_ALLOWED;
            parts.put(md, new MQPMO(MQPMO_LOGICAL_ORDER), new byte[50]);
            md.msgFlags |= MQMF_LAST_MSG_IN_GROUP;
            parts.put(md, new MQPMO(MQPMO_LOGICAL_ORDER), new byte[20]);

            assertThat(List.of(lengths.take(), lengths.take())).containsExactly(50, 20);
        }
    }
}
