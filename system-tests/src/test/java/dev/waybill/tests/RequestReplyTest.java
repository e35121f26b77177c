package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the client does for a habit must not show when the application breaks that habit. */
class RequestReplyTest {
    private static final int HABIT = 30;

    private LocalQueueManager manager;
    private QueueManager requester;
    private QueueManager other;

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        manager = new LocalQueueManager(data);
        manager.mqsc("DEFINE QLOCAL(REQUESTS)");
        manager.mqsc("DEFINE QLOCAL(REPLIES)");
        requester = manager.connect();
        other = manager.connect();
        for (int i = 0; i < HABIT; i++) {
            byte[] id = request(requester, "warm");
            reply(id, "warm");
            assertThat(collect(requester, id).message().text()).isEqualTo("warm");
        }
    }

    @AfterEach
    void stop() throws MqException {
        requester.close();
        other.close();
        manager.close();
    }

    @Test
    void aReplyThatIsNeverAskedForIsLeftUntouchedAndItsQueueClosed() throws Exception {
        reply(request(requester, "question"), "answer");

        Eventually.holds(() -> manager.status("REPLIES", "IPPROCS") == 0);
        try (Receiver replies = other.receiver("REPLIES", null)) {
            Delivery got = replies.receive(0);
            assertThat(got.message().text()).isEqualTo("answer");
            assertThat(got.redelivered()).isFalse();
        }
    }

    @Test
    void anotherApplicationCanTakeTheReplyAtOnce() throws Exception {
        reply(request(requester, "question"), "answer");

        try (Receiver replies = other.receiver("REPLIES", null)) {
            assertThat(replies.receive(0).message().text()).isEqualTo("answer");
        }
    }

    @Test
    void theRequesterCanOpenItsRepliesExclusivelyInstead() throws Exception {
        reply(request(requester, "question"), "answer");

        Delivery got = requester.open("REPLIES", MQOO_INPUT_EXCLUSIVE).get(GetOptions.DEFAULT);

        assertThat(got.message().text()).isEqualTo("answer");
    }

    @Test
    void repliesCanBeCollectedInAnotherOrder() throws Exception {
        byte[] first = request(requester, "1");
        byte[] second = request(requester, "2");
        reply(second, "2");
        reply(first, "1");

        assertThat(collect(requester, first).message().text()).isEqualTo("1");
        assertThat(collect(requester, second).message().text()).isEqualTo("2");
    }

    @Test
    void aTimedWaitForAReplyStillEnds() throws Exception {
        try (Receiver replies = requester.receiver("REPLIES", selector(request(requester, "unanswered")))) {
            assertThat(replies.receive(20)).isNull();
        }
    }

    @Test
    void theReplyIsStillFoundAfterARestart() throws Exception {
        byte[] id = request(requester, "question");
        manager.restart();
        reply(id, "answer");

        assertThat(collect(requester, id).message().text()).isEqualTo("answer");
        Eventually.holds(() -> manager.status("REPLIES", "IPPROCS") == 0);
    }

    /** A crowd has its commits answered together with its next messages, and the last of these never come. */
    @Test
    void aCrowdGetsEachItsOwnRepliesAndEveryCommitReturns() throws Exception {
        int pairs = 24;
        int rounds = 100;
        manager.mqsc("CLEAR QLOCAL(REQUESTS)");
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<?>> work = new ArrayList<>();
        for (int i = 0; i < pairs; i++) {
            String name = "requester " + i;
            work.add(threads.submit(() -> ask(name, rounds)));
            work.add(threads.submit(() -> serve(rounds)));
        }
        for (Future<?> each : work) each.get();
        threads.shutdown();

        assertThat(manager.status("REQUESTS", "CURDEPTH")).isZero();
        assertThat(manager.status("REPLIES", "CURDEPTH")).isZero();
    }

    private Void ask(String name, int rounds) throws MqException {
        try (QueueManager app = manager.connect()) {
            for (int n = 0; n < rounds; n++) {
                String text = name + " asks " + n;
                assertThat(collect(app, request(app, text)).message().text()).isEqualTo(text);
            }
        }
        return null;
    }

    private Void serve(int rounds) throws MqException {
        try (QueueManager app = manager.connect()) {
            Receiver requests = app.receiver("REQUESTS", null);
            for (int n = 0; n < rounds; n++) {
                Message request = requests.receive(MQWI_UNLIMITED).message();
                app.put1("REPLIES", answer(request.msgId(), request.text()), MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);
                app.commit();
            }
        }
        return null;
    }

    private void reply(byte[] id, String text) throws MqException {
        other.put1("REPLIES", answer(id, text), MQPMO_NONE);
    }

    private static Message answer(byte[] id, String text) {
        return Message.builder().correlId(id).text(text).build();
    }

    private static byte[] request(QueueManager app, String text) throws MqException {
        Message request =
                Message.builder().set(Field.REPLY_TO_Q, "REPLIES").text(text).build();
        byte[] id = app.put1("REQUESTS", request, MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE)
                .msgId();
        app.commit();
        return id;
    }

    private static Delivery collect(QueueManager app, byte[] id) throws MqException {
        try (Receiver replies = app.receiver("REPLIES", selector(id))) {
            Delivery reply = replies.receive(MQWI_UNLIMITED);
            app.commit();
            return reply;
        }
    }

    private static String selector(byte[] id) {
        return "JMSCorrelationID = '" + Ids.toText(id) + "'";
    }
}
