package dev.waybill.tests.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.http.HttpDoor;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager with an HTTP port for each test, and the queues Q and OTHER. */
abstract class HttpFixture {
    static final String DEADQ = "SYSTEM.DEAD.LETTER.QUEUE";

    @TempDir
    Path folder;

    volatile Duration skipped = Duration.ZERO;
    Server server;
    QueueManager admin;
    String token;
    Http http;

    @BeforeEach
    void startQueueManager() throws Exception {
        HttpDoor door = new HttpDoor(
                0, false, List.of("mq.example.com"), () -> Instant.now().plus(skipped));
        server = Server.start(new ServerOptions("QM1", folder.resolve("data"), "127.0.0.1", 0, null).withDoor(door));
        admin = connect("Setup");
        token = LocalToken.read(server.address()).orElseThrow();
        http = new Http(door.address().getPort());
        mqsc(
                "DEFINE QLOCAL(Q)",
                "DEFINE QLOCAL(OTHER)",
                "ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) FAILDLAY(0)");
    }

    @AfterEach
    void stopQueueManager() throws MqException {
        admin.close();
        server.close();
        assertThat(server.awaitStop()).isEmpty();
    }

    String url() {
        return "waybill://127.0.0.1:" + server.address().getPort();
    }

    QueueManager connect(String application) throws MqException {
        return QueueManager.connect(url() + "?application=" + application);
    }

    void mqsc(String... commands) throws MqException {
        for (String command : commands) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
        }
    }

    /** Its standard output. */
    String waybill(String input, String... args) {
        var out = new ByteArrayOutputStream();
        String[] all = Stream.concat(Stream.of(args), Stream.of("--url", url())).toArray(String[]::new);
        assertThat(Main.run(new ByteArrayInputStream(input.getBytes(UTF_8)), out, System.err, all))
                .isZero();
        return out.toString(UTF_8).strip();
    }

    /** She may connect, and display and browse Q. */
    void addAnn() throws MqException {
        waybill("sécret\n", "user", "add", "ann");
        mqsc(
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(CONNECT)",
                "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(DSP, BROWSE)");
    }

    Http signIn(String user, String password) throws Exception {
        Http.Reply reply = http.as(user, password).call("sign-in");
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return http.inSession(reply);
    }

    void put(String queue, Message message) throws MqException {
        var _ = admin.put1(queue, message, 0);
    }

    void putDead(Message message, String queue, String queueManager) throws MqException {
        put(
                DEADQ,
                DeadLetterHeader.of(message, Reason.Q_FULL.code(), queue, queueManager, "QM1", 0)
                        .addTo(message));
    }

    List<Delivery> browse(String queue) throws MqException {
        List<Delivery> all = new ArrayList<>();
        try (QueueHandle handle = admin.open(queue, Mqi.MQOO_BROWSE)) {
            for (Delivery next; (next = handle.get(GetOptions.of(Mqi.MQGMO_BROWSE_NEXT))) != null; ) all.add(next);
        }
        return all;
    }

    List<String> textsOn(String queue) throws MqException {
        return browse(queue).stream().map(each -> each.message().text()).toList();
    }
}
