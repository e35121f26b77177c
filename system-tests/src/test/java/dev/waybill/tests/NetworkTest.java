package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.VerbWriter;
import dev.waybill.protocol.Verbs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkTest {
    private final Encoder bytes = new Encoder(256);
    private final Verbs verbs = new VerbWriter(() -> bytes, 1);
    private LocalQueueManager manager;
    private QueueManager bystander;

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        manager = new LocalQueueManager(data);
        manager.mqsc("DEFINE QLOCAL(Q)");
        bystander = manager.connect();
    }

    @AfterEach
    void theOtherConnectionIsUnharmed() throws Exception {
        assertThat(bystander
                        .put1("Q", Message.ofText("fine"), MQPMO_NONE)
                        .outcome()
                        .failed())
                .isFalse();
        bystander.close();
        manager.close();
    }

    @Test
    void onlyItsOwnerCanReadTheToken() throws IOException {
        assertThat(Files.getPosixFilePermissions(LocalToken.file(manager.port())))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void givenCredentialsAreNeverReplacedByTheToken() throws Exception {
        assertThatThrownBy(() -> QueueManager.connect("waybill://admin:wrong@127.0.0.1:" + manager.port()))
                .hasMessageStartingWith("2035 NOT_AUTHORIZED");
        try (QueueManager app =
                QueueManager.connect("waybill://admin:" + manager.token() + "@localhost:" + manager.port())) {
            assertThat(app.name()).isEqualTo("QM1");
        }
    }

    @Test
    void aClientThatCannotReadTheTokenIsRefused() throws Exception {
        Files.delete(LocalToken.file(manager.port()));

        assertThatThrownBy(manager::connect).hasMessageStartingWith("2035 NOT_AUTHORIZED");
    }

    @Test
    void aVerbAfterARefusedSignInDoesNothing() throws Exception {
        new ChannelWriter(() -> bytes).hello(new Hello("admin", "wrong", "test", Hello.DEFAULT_CHANNEL, 1000));
        verbs.put1(1, "Q", MQPMO_NONE, Message.ofText("smuggled"));

        assertThat(sendAndRead(false)).contains("wrong user or password");
        assertThat(manager.status("Q", "CURDEPTH")).isZero();
    }

    @Test
    void aVerbBeforeSignInEndsTheConnection() throws Exception {
        verbs.command(1, "DELETE QLOCAL(Q)");

        assertThat(sendAndReadToTheEnd()).contains("before signing in");
    }

    @Test
    void anotherProtocolIsTurnedAway() throws Exception {
        byte[] request = "GET / HTTP/1.1\r\n\r\n".getBytes(ISO_8859_1);
        bytes.putRaw(request, 0, request.length);

        assertThat(sendAndReadToTheEnd()).contains("a frame of");
    }

    @Test
    void anOversizedFrameEndsItsConnectionAndBacksItsWorkOut() throws Exception {
        signIn();
        verbs.put1(1, "Q", Mqi.MQPMO_SYNCPOINT, Message.ofText("uncommitted"));
        bytes.putInt(Integer.MAX_VALUE);

        assertThat(sendAndReadToTheEnd()).contains("a frame of 2147483647 bytes");
        assertThat(manager.status("Q", "CURDEPTH")).isZero();
    }

    @Test
    void corruptedFramesHarmOnlyTheirOwnConnection() throws Exception {
        Random random = new Random(8);
        for (int attempt = 0; attempt < 500; attempt++) {
            bytes.clear(1024);
            signIn();
            int start = bytes.size();
            verbs.open(1, 1, "Q", MQOO_OUTPUT | MQOO_INPUT_SHARED | Mqi.MQOO_BROWSE, "a > 1");
            verbs.put(
                    2,
                    1,
                    0,
                    Message.builder()
                            .property("a", 2)
                            .correlId(new byte[] {1})
                            .text("x")
                            .build());
            verbs.borrow(3, 1, 10, 2);
            verbs.giveBack(1);
            verbs.get(4, 1, GetOptions.of(MQGMO_SYNCPOINT).matchingCorrelId(new byte[] {1}));
            verbs.take(1, 0, 1, true);
            verbs.commit(5);
            bytes.view().put(random.nextInt(start, bytes.size()), (byte) random.nextInt());
            assertThat(sendAndReadToTheEnd()).doesNotContain("stopping");
        }
    }

    @Test
    void aClientThatNeverReadsIsNoLongerListenedTo() throws Exception {
        bystander.put1("Q", Message.builder().body(new byte[4 << 20]).build(), MQPMO_NONE);
        signIn();
        verbs.open(1, 1, "Q", Mqi.MQOO_BROWSE, "");
        for (int call = 2; call < 2000; call++) verbs.get(call, 1, GetOptions.of(Mqi.MQGMO_BROWSE_FIRST));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), manager.port())) {
            socket.getOutputStream().write(bytes.toArray());

            Eventually.holds(() -> manager.status("Q", "GETS") > 0);
            assertThat(manager.status("Q", "GETS")).isLessThan(20);
        }
    }

    @Test
    void heartbeatsKeepAnIdleConnectionAndFindADeadOneFromBothEnds() throws Exception {
        bystander.put1("Q", Message.ofText("job"), MQPMO_NONE);
        try (Proxy network = new Proxy(manager.port());
                QueueManager app = QueueManager.connect("waybill://admin:" + manager.token() + "@127.0.0.1:"
                        + network.port() + "?heartbeatMillis=500&reconnectMillis=0")) {
            QueueHandle queue = app.open("Q", MQOO_INPUT_SHARED);
            Thread.sleep(2500);
            assertThat(queue.get(GetOptions.of(MQGMO_SYNCPOINT))).isNotNull();

            network.dropsRequests = true;
            network.dropsAnswers = true;

            GetOptions wait = GetOptions.DEFAULT.waiting(MQWI_UNLIMITED);
            assertThatThrownBy(() -> queue.get(wait))
                    .hasMessageStartingWith("2009")
                    .hasMessageContaining("heartbeat");
            assertThat(bystander.open("Q", MQOO_INPUT_SHARED).get(wait).backoutCount())
                    .isEqualTo(1);
        }
    }

    private void signIn() throws IOException {
        new ChannelWriter(() -> bytes)
                .hello(new Hello("admin", manager.token(), "test", Hello.DEFAULT_CHANNEL, 10_000));
        new ChannelWriter(() -> bytes).begin(1, Ids.uniqueNumber(), 0);
    }

    private String sendAndReadToTheEnd() throws IOException {
        return sendAndRead(true);
    }

    private String sendAndRead(boolean hangUp) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), manager.port())) {
            socket.getOutputStream().write(bytes.toArray());
            if (hangUp) socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }
}
