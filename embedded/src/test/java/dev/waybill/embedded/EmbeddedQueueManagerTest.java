package dev.waybill.embedded;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import dev.waybill.server.ServerOptions;
import dev.waybill.server.StartException;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedQueueManagerTest {
    private static final int BOTH_WAYS = MQOO_OUTPUT | MQOO_INPUT_SHARED;

    private static EmbeddedBuilder withQueue() {
        return EmbeddedQueueManager.builder().mqsc("DEFINE QLOCAL(Q) MAXMSGL(20000000) REPLACE");
    }

    @Test
    void itLeavesNoThreadOrFileBehindEvenIfAClientIsLeftOpen() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        EmbeddedQueueManager qm = withQueue().start();
        QueueManager forgotten;
        try (qm) {
            forgotten = qm.connect();
            forgotten.put1("Q", Message.ofText("tea"), MQPMO_NONE);
            assertThat(qm.port()).isEqualTo(ServerOptions.NO_PORT);
            assertThat(LocalToken.file(qm.port())).doesNotExist();
            assertThat(qm.data().resolve("log")).isNotEmptyDirectory();
        }
        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(before);
        assertThat(qm.data()).doesNotExist();
        assertThatThrownBy(forgotten::commit).hasMessageStartingWith("2059");
        assertThatThrownBy(qm::connect).hasMessageContaining("this JVM has none at that address");
    }

    @Test
    void aPortIsOpenedOnlyIfAskedForAndStillNeedsTheToken() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        EmbeddedQueueManager qm = withQueue().listen("127.0.0.1", 0).start();
        try (qm;
                QueueManager near = qm.connect();
                QueueManager far = QueueManager.connect("waybill://127.0.0.1:" + qm.port())) {
            near.put1("Q", Message.ofText("tea"), MQPMO_NONE);
            qm.restart();
            assertThat(far.open("Q", BOTH_WAYS)
                            .get(GetOptions.DEFAULT)
                            .message()
                            .text())
                    .isEqualTo("tea");
            assertThatThrownBy(() -> QueueManager.connect("waybill://admin:@127.0.0.1:" + qm.port()))
                    .hasMessageStartingWith("2035");
        }
        assertThat(LocalToken.file(qm.port())).doesNotExist();
        Set<Thread> left = new HashSet<>(Thread.getAllStackTraces().keySet());
        left.removeAll(before);
        // A thread that has just reconnected a socket may still be logging that.
        assertThat(left).allMatch(thread -> thread.getName().equals("waybill-reconnect"));
    }

    @Test
    void aListenerRidesThroughARestart() throws Exception {
        BlockingQueue<jakarta.jms.Message> heard = new LinkedBlockingQueue<>();
        try (EmbeddedQueueManager qm = withQueue().start();
                JMSContext consumer = new WaybillConnectionFactory("waybill-embedded://QM1").createContext();
                JMSContext producer = qm.connectionFactory().createContext("app", "any password")) {
            consumer.createConsumer(consumer.createQueue("Q")).setMessageListener(heard::add);
            qm.restart();
            producer.createProducer().send(producer.createQueue("Q"), "after");
            assertThat(heard.take().getBody(String.class)).isEqualTo("after");
        }
    }

    @Test
    void longMessagesAndBurstsPassThroughTheBoundedPipes() throws Exception {
        byte[] body = new byte[12 << 20];
        new Random(1).nextBytes(body);
        try (EmbeddedQueueManager qm = withQueue().start();
                QueueManager client = qm.connect()) {
            QueueHandle queue = client.open("Q", BOTH_WAYS);
            queue.put(Message.builder().body(body).build());
            assertThat(Arrays.equals(queue.get(GetOptions.DEFAULT).message().body(), body))
                    .isTrue();
            for (int i = 0; i < 5000; i++)
                queue.put(
                        Message.builder().property("n", i).body(body, 0, 2000).build(),
                        MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);
            client.commit();
            Receiver receiver = client.receiver(queue);
            for (int i = 0; i < 5000; i++)
                assertThat(receiver.receive(MQWI_UNLIMITED).message().property("n"))
                        .isEqualTo(i);
        }
    }

    @Test
    void anIdleClientHearsOfAStopWithNoCallOfItsOwn() throws Exception {
        try (EmbeddedQueueManager qm = withQueue().start();
                ClientChannel channel = ClientChannel.open(ClientUrl.parse(qm.url() + "?reconnectMillis=0"))) {
            qm.stop();
            assertThat(channel.lost().toCompletableFuture().get().reason()).isEqualTo(Reason.Q_MGR_QUIESCING);
            assertThatThrownBy(qm::connect).hasMessageContaining("it is stopped");
        }
    }

    @Test
    void aChosenFolderKeepsItsMessages(@TempDir Path data) throws Exception {
        try (EmbeddedQueueManager qm = withQueue().data(data).start();
                QueueManager client = qm.connect()) {
            client.put1("Q", Message.ofText("kept"), MQPMO_NONE);
        }
        try (EmbeddedQueueManager qm = withQueue().data(data).start()) {
            assertThat(qm.mqsc("DISPLAY QLOCAL(Q) CURDEPTH")).contains("CURDEPTH(1)");
        }
    }

    @Test
    void aFailedStartSaysWhyAndFreesTheAddress() throws Exception {
        assertThatThrownBy(() -> withQueue()
                        .mqsc("* aliases\nALTER QALIAS(NONE) TARGET(Q)")
                        .start())
                .isInstanceOf(StartException.class)
                .hasMessageContaining("line 2, ALTER QALIAS(NONE)");
        try (EmbeddedQueueManager first = withQueue().start();
                EmbeddedQueueManager second = withQueue().address("a/b ?").start();
                QueueManager client = second.connect()) {
            assertThatThrownBy(() -> withQueue().start())
                    .hasMessageContaining("already has a queue manager at " + first.url());
            assertThat(client.name()).isEqualTo("QM1");
        }
    }
}
