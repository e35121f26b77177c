package dev.waybill.tests.limits;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Verbs;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.http.Http;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.net.SocketFactory;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each limit is met through a socket, is named in the refusal, and leaves another client at work. */
class LimitsTest {
    private static final int OPEN_FILES = 2048;
    private static SmallQueueManager manager;
    private static QueueManager bystander;
    private static int queues;

    private final String queue = "Q" + ++queues;
    private final List<AutoCloseable> open = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        manager = new SmallQueueManager(data, "192m", OPEN_FILES);
        bystander = manager.connect("Bystander");
    }

    @AfterAll
    static void stop() throws MqException {
        try (var _ = manager) {
            bystander.close();
        }
    }

    @BeforeEach
    void defineQueue() throws MqException {
        mqsc("DEFINE QLOCAL(" + queue + ")");
    }

    /** While the offender is still connected. */
    @AfterEach
    void theBystanderIsUnharmed() throws Exception {
        try (QueueHandle own = bystander.open("SYSTEM.DEFAULT.LOCAL.QUEUE", MQOO_OUTPUT | MQOO_INPUT_SHARED)) {
            own.put(sized(400_000), MQPMO_SYNCPOINT);
            bystander.commit();
            assertThat(own.get(GetOptions.DEFAULT).dataLength()).isEqualTo(400_000);
        } finally {
            for (AutoCloseable each : open) each.close();
        }
        Eventually.holds(() -> !mqsc("DISPLAY CONN(*) APPLTAG").matches("(?s).*APPLTAG\\((Raw|Offender)\\).*"));
    }

    @Test
    void tenThousandConnectionsAreHeld(@TempDir Path data) throws Exception {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        assumeTrue(system.getMaxFileDescriptorCount() >= 16_000, "ulimit -n is under 16000");
        SmallQueueManager larger = closing(new SmallQueueManager(data, "256m", 16_000));
        List<RawClient> clients = signIn(larger, 10_000);

        for (RawClient client : clients) {
            client.verbs.open(1, 1, "SYSTEM.DEFAULT.LOCAL.QUEUE", MQOO_INPUT_SHARED, "");
            client.send();
        }
        for (RawClient client : clients) assertThat(client.next()).isEqualTo(openedFrame());
    }

    @Test
    void pastTheLimitOnConnectionsEveryPortSaysSo() throws Exception {
        // The bystander has one.
        List<RawClient> clients = signIn(manager, OPEN_FILES / 8 * 5 - 1);
        String limit = "limit of " + OPEN_FILES / 8 * 5 + " connections";

        assertThatThrownBy(() -> manager.connect("Late")).hasMessageContainingAll("2537", limit, "ulimit -n");
        Http.Reply reply = http().get("/metrics");
        assertThat(reply.status()).isEqualTo(503);
        assertThat(reply.body()).contains(limit);
        assertThatThrownBy(() -> amqp().createContext().start()).hasMessageContaining("temporary");

        clients.getFirst().close();
        Eventually.holds(() -> http().get("/metrics").status() == 200);
    }

    @Test
    void socketsThatNeverSignInPushOutOnlyTheirOwnAddresses() throws Exception {
        Socket patient = closing(new Socket(manager.http.getAddress(), manager.http.getPort()));
        List<Socket> flood = new ArrayList<>();
        for (InetSocketAddress port : List.of(manager.address, manager.amqp, manager.http)) {
            for (int i = 0; i < OPEN_FILES / 2; i++)
                flood.add(
                        closing(new Socket(port.getAddress(), port.getPort(), InetAddress.getByName("127.0.0.2"), 0)));
        }

        assertThat(rest(flood.getFirst())).contains("limit of " + OPEN_FILES / 8 + " connections that have not signed");
        patient.getOutputStream()
                .write("GET /metrics HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".getBytes(ISO_8859_1));
        assertThat(rest(patient)).startsWith("HTTP/1.1 401");
        assertThat(offender().name()).isEqualTo("QM1");
        assertThat(http().get("/metrics").status()).isEqualTo(200);
        amqp().createConnection().close();
    }

    @Test
    void handlesAreLimitedByMaxhands() throws Exception {
        mqsc("ALTER QMGR MAXHANDS(2)");
        open.add(() -> mqsc("ALTER QMGR MAXHANDS(100000)"));
        QueueManager app = offender();
        app.open(queue, MQOO_OUTPUT);
        app.open(queue, MQOO_OUTPUT);

        assertThatThrownBy(() -> app.open(queue, MQOO_INPUT_SHARED).get(GetOptions.DEFAULT))
                .hasMessageContainingAll("2017", "MAXHANDS, 2");
    }

    @Test
    void handlesAreLimitedByMemoryUntilSomeAreClosed() throws Exception {
        QueueManager app = offender();
        String selector = "a = 1" + " OR a=1".repeat(1400);
        List<QueueHandle> leaked = new ArrayList<>();

        assertThatThrownBy(() -> {
                    while (true) {
                        leaked.add(app.open(queue, MQOO_INPUT_SHARED, selector));
                        leaked.getLast().get(GetOptions.DEFAULT);
                    }
                })
                .hasMessageContainingAll("2017", "open handles have reached their limit");
        leaked.getFirst().close();
        leaked.getLast().close();
        assertThat(app.open(queue, MQOO_INPUT_SHARED, selector).get(GetOptions.DEFAULT))
                .isNull();
    }

    @Test
    void aFloodOfOpensThatAskNoAnswerEndsItsConnection() throws Exception {
        RawClient client = closing(new RawClient(manager));
        String name = "N".repeat(100_000);
        for (int handle = 1; handle < 150; handle++) client.verbs.open(Verbs.NO_ANSWER, handle, name, MQOO_OUTPUT, "");

        try {
            assertThat(client.next()).contains("far more unanswered opens");
        } catch (SocketException reset) {
            // The goodbye is lost if the socket closes while frames are still being sent to it.
            assertThat(reset).hasMessageFindingMatch("reset|Broken pipe");
        }
    }

    @Test
    void propertiesAndSelectorsHaveALength() throws Exception {
        Message wordy = Message.builder().property("p", "x".repeat(5 << 20)).build();
        assertThatThrownBy(() -> offender().put1(queue, wordy, MQPMO_NONE)).hasMessageContainingAll("2478", "4194304");

        RawClient client = closing(new RawClient(manager));
        client.verbs.open(1, 1, queue, MQOO_INPUT_SHARED, "a".repeat(10_241));
        assertThat(client.next()).contains("at most 10240 characters");
        client.verbs.reserve(2, wordy.length());
        client.next();
        for (int at = 0; at < wordy.length(); at += 1 << 16)
            client.verbs.piece(wordy.length(), at, wordy.encoded(), at, Math.min(1 << 16, wordy.length() - at));
        client.verbs.put1(3, queue, MQPMO_NONE, Message.SENT_AHEAD);
        assertThat(client.next()).contains("the limit is 4194304");
    }

    @Test
    void uncommittedPutsAreLimited() throws Exception {
        QueueHandle handle = offender().open(queue, MQOO_OUTPUT);

        assertThatThrownBy(() -> {
                    while (true) handle.put(sized(200_000), MQPMO_SYNCPOINT);
                })
                .hasMessageContainingAll("2024", "uncommitted puts have reached");
    }

    @Test
    void aSenderThatSitsOnTheRoomForLongMessagesLosesIt() throws Exception {
        RawClient client = closing(new RawClient(manager));
        client.verbs.reserve(1, client.maxMessageBytes());
        client.next();

        bystander.put1(queue, sized(1 << 20), MQPMO_NONE);

        assertThat(client.next()).contains("a long message made no progress for 5 s");
    }

    @Test
    void aFloodOfCommandsIsRefusedAndEachIsAnswered() throws Exception {
        RawClient client = closing(new RawClient(manager));
        String command = "ALTER QLOCAL(" + queue + ")" + " ".repeat(30_000) + "MAXDEPTH(5)";

        Eventually.holds(() -> {
            for (int call = 1; call <= 400; call++) client.verbs.command(call, command);
            boolean refused = false;
            for (int call = 1; call <= 400; call++) refused |= client.next().contains("limit of 4194304 characters");
            return refused;
        });
        assertThat(mqsc("DISPLAY QLOCAL(" + queue + ") MAXDEPTH")).contains("MAXDEPTH(5)");
    }

    @Test
    void aSelectorThatCanHaveNoIndexStillFindsItsMessage() throws Exception {
        QueueManager app = offender();
        QueueHandle handle = app.open(queue, MQOO_OUTPUT | MQOO_BROWSE);
        int depth = 100_000;
        for (int n = 1; n <= depth; n++) {
            MessageBuilder message = Message.builder().persistence(Persistence.NOT_PERSISTENT);
            for (char name = 'a'; name <= 'n'; name++) message.property(String.valueOf(name), n);
            handle.put(message.build(), MQPMO_ASYNC_RESPONSE);
        }

        for (char name = 'a'; name <= 'n'; name++) {
            GetOptions last = GetOptions.of(MQGMO_BROWSE_FIRST).matching(name + " = " + depth);
            assertThat(handle.get(last).message().property("a")).isEqualTo(depth);
        }
        String indexed = app.command("DISPLAY QSTATUS(" + queue + ") INDEXES")
                .text()
                .replaceFirst("(?s).*INDEXES\\((.*?)\\).*", "$1");
        assertThat(indexed.split(",", -1)).hasSizeBetween(2, 11);
        handle.close();
        assertThat(app.command("DELETE QLOCAL(" + queue + ") PURGE").status())
                .isEqualTo(CommandResult.Status.PROCESSED);
    }

    private static String openedFrame() {
        Encoder out = new Encoder(32);
        new AnswerWriter(() -> out, 1).opened(1, new Opened(true, false));
        return new String(out.toArray(), ISO_8859_1).substring(Integer.BYTES);
    }

    private static Message sized(int bytes) {
        return Message.builder().body(new byte[bytes]).build();
    }

    private static String rest(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }

    private static Http http() {
        return new Http(SocketFactory.getDefault(), "127.0.0.1", manager.http.getPort()).as("admin", manager.token);
    }

    private static JmsConnectionFactory amqp() {
        return new JmsConnectionFactory("admin", manager.token, "amqp://127.0.0.1:" + manager.amqp.getPort());
    }

    private static String mqsc(String command) throws MqException {
        CommandResult result = bystander.command(command);
        assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
        return result.text();
    }

    /** A hundred at a time, which is within the limit on those that have not signed in. */
    private List<RawClient> signIn(SmallQueueManager to, int count) throws IOException {
        List<RawClient> clients = new ArrayList<>();
        for (int first = 0; first < count; first += 100) {
            while (clients.size() < Math.min(count, first + 100)) clients.add(closing(new RawClient(to)));
            for (RawClient client : clients.subList(first, clients.size()))
                assertThat(client.isWelcome()).isTrue();
        }
        return clients;
    }

    private QueueManager offender() throws MqException {
        return closing(manager.connect("Offender"));
    }

    private <T extends AutoCloseable> T closing(T resource) {
        open.add(resource);
        return resource;
    }
}
