package dev.waybill.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.group.GroupOptions;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class GroupBackupTest {
    @TempDir
    Path root;

    private final Map<String, Server> running = new ConcurrentHashMap<>();
    private GroupOptions group;

    @AfterEach
    void stopAll() {
        running.values().parallelStream().forEach(Server::close);
        running.clear();
    }

    @Test
    void aBackupBringsBackOneMemberOrTheWholeGroup() throws Exception {
        Path key = Files.writeString(root.resolve("key"), "k".repeat(32));
        group = new GroupOptions("QSG1", GroupOptions.parseMembers(Ports.members("QM1", "QM2", "QM3")), key);
        start("first", "QM1", "QM2", "QM3");
        for (String command : List.of(
                "DEFINE CFSTRUCT(PAY)",
                "DEFINE QLOCAL(OWN)",
                "DEFINE QLOCAL(A) QSGDISP(SHARED)",
                "DEFINE QLOCAL(B) QSGDISP(SHARED) CFSTRUCT(PAY)")) mqsc("QM1", command);
        for (String queue : List.of("OWN", "A", "B")) put("QM1", queue, "before");
        mqsc("QM1", "DISPLAY QLOCAL(*) CURDEPTH");
        waybill("backup", root.resolve("backup"), "--data", root.resolve("first/QM1"));
        for (String queue : List.of("OWN", "A", "B")) put("QM1", queue, "after");

        running.remove("QM1").close();
        waybill("restore", root.resolve("backup"), "--data", root.resolve("second/QM1"));
        assertThat(root.resolve("second/QM1/group").toFile().list()).containsExactly("member");
        assertThat(seat("second/QM1")).isNotIn(seat("first/QM1"), seat("backup"));
        start("second", "QM1");
        assertThat(texts("QM1", "OWN")).containsExactly("before");
        for (String queue : List.of("A", "B")) assertThat(texts("QM1", queue)).containsExactly("before", "after");

        stopAll();
        waybill("restore", root.resolve("backup"), "--data", root.resolve("third/QM1"), "--whole-group");
        start("third", "QM1", "QM2", "QM3");
        assertThat(texts("QM1", "OWN")).containsExactly("before");
        put("QM1", "B", "anew");
        Eventually.holds(() -> mqsc("QM2", "DISPLAY GROUP").split("STATUS\\(ACTIVE", -1).length == 4);
        running.remove("QM1").close();
        assertThat(texts("QM2", "A")).containsExactly("before");
        assertThat(texts("QM3", "B")).containsExactly("before", "anew");
        assertThatThrownBy(() -> start("second", "QM1")).hasMessageContaining("belongs to another group");
    }

    private void start(String era, String... names) throws Exception {
        try (var threads = Executors.newCachedThreadPool()) {
            List<Future<?>> starts = new ArrayList<>();
            for (String name : names) {
                var options = new ServerOptions(name, root.resolve(era).resolve(name), "127.0.0.1", 0, null, group);
                starts.add(threads.submit(() -> running.put(name, Server.start(options))));
            }
            for (Future<?> start : starts) start.get();
        }
    }

    private String seat(String folder) throws IOException {
        return Files.readAllLines(root.resolve(folder).resolve("group/member")).get(2);
    }

    private static void waybill(Object... words) {
        var said = new ByteArrayOutputStream();
        int exit = Main.run(
                InputStream.nullInputStream(),
                said,
                said,
                Stream.of(words).map(Object::toString).toArray(String[]::new));
        assertThat(exit).as(said.toString(UTF_8)).isZero();
    }

    private QueueManager connect(String member) throws MqException {
        return QueueManager.connect(
                "waybill://127.0.0.1:" + running.get(member).address().getPort());
    }

    private String mqsc(String member, String command) throws MqException {
        try (QueueManager admin = connect(member)) {
            CommandResult result = admin.command(command);
            assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
            return result.text();
        }
    }

    private void put(String member, String queue, String text) throws MqException {
        try (QueueManager app = connect(member)) {
            app.put1(queue, Message.ofText(text), Mqi.MQPMO_NONE);
        }
    }

    private List<String> texts(String member, String queue) throws MqException {
        try (QueueManager app = connect(member)) {
            QueueHandle handle = app.open(queue, Mqi.MQOO_BROWSE);
            List<String> texts = new ArrayList<>();
            for (Delivery got; (got = handle.get(GetOptions.of(Mqi.MQGMO_BROWSE_NEXT))) != null; )
                texts.add(got.message().text());
            return texts;
        } catch (MqException e) {
            // The lead has moved, as it does when leaders spread out.
            assertThat(e).hasMessageStartingWith("2549");
            return texts(member, queue);
        }
    }
}
