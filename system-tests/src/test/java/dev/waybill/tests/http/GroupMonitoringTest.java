package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.admin.Json;
import dev.waybill.client.QueueManager;
import dev.waybill.group.GroupOptions;
import dev.waybill.http.HttpDoor;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Mqi;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only a member of a group has every metric. */
class GroupMonitoringTest {
    private static final Path DOCS = Path.of("..", "docs");

    @TempDir
    Path folder;

    private final List<FutureTask<Server>> members = new ArrayList<>();

    @AfterEach
    void stopMembers() throws Exception {
        for (FutureTask<Server> member : members) member.get().close();
    }

    @Test
    void aMemberIsReadyOnlyWithALeaderAndHasEveryMetricThatIsNamed() throws Exception {
        GroupOptions group = group();
        HttpDoor door = new HttpDoor();
        start("QM1", group, door);
        Eventually.holds(() -> isBound(door));
        Http http = new Http(door.address().getPort());
        int live = http.get("/health/live").status();
        int ready = http.get("/health/ready").status();
        start("QM2", group, new HttpDoor());
        start("QM3", group, new HttpDoor());
        assertThat(List.of(live, ready)).containsExactly(200, 503);
        Server first = members.get(0).get();
        Eventually.holds(() -> http.get("/health/ready").status() == 200);

        Http admin = http.as("admin", LocalToken.read(first.address()).orElseThrow());
        Http session = http.inSession(admin.call("sign-in"));
        session.call("mqsc", "DEFINE QLOCAL(S) QSGDISP(SHARED)\nDEFINE QLOCAL(P)");
        session.call("put?queue=S", "tea");
        assertThat(session.call("move?queue=S&target=P&count=9").body()).contains("\"done\":1");
        assertThat(session.call("browse?queue=P").text("text")).isEqualTo("tea");
        session.call("mqsc", "DEFINE QLOCAL(S2) QSGDISP(SHARED) DEFPSIST(NO)");
        String rest = "/ibmmq/rest/v3/messaging/qmgr/" + group.name() + "/queue/";
        Http caller = admin.with("ibm-mq-rest-csrf-token", "").with("Content-Type", "text/plain");
        for (String queue : List.of("S", "S", "S2"))
            assertThat(caller.send("POST", rest + queue + "/message", "tea").status())
                    .isEqualTo(201);
        assertThat(caller.send("DELETE", rest + "S/message?wait=10000", "").body())
                .isEqualTo("tea");
        Eventually.holds(() -> session.call("mqsc", "DISPLAY QSTATUS(*) WHERE(MSGAGE GT 0) CURDEPTH").objects().stream()
                .filter(row -> "1".equals(row.get("CURDEPTH")))
                .map(row -> row.get("QUEUE"))
                .toList()
                .containsAll(List.of("P", "S", "S2")));
        assertThat(session.call("mqsc", "DISPLAY ACCOUNT('REST*') WHERE(QUEUE EQ S2) PERSIST")
                        .text("PERSIST"))
                .isEqualTo("0");
        try (QueueManager poller = QueueManager.connect(
                        "waybill://127.0.0.1:" + first.address().getPort());
                var empty = poller.open("SYSTEM.DEFAULT.LOCAL.QUEUE", Mqi.MQOO_INPUT_SHARED)) {
            for (int i = 0; i < 110; i++)
                assertThat(empty.get(GetOptions.DEFAULT)).isNull();
        }
        Set<String> served =
                names("(?m)^waybill_(\\w+)\\{", admin.get("/metrics").body());
        String dashboard = Files.readString(DOCS.resolve("grafana-dashboard.json"));
        assertThat(Json.objects(dashboard)).isNotEmpty();
        assertThat(names("waybill_(\\w+)", dashboard)).hasSizeGreaterThan(10).isSubsetOf(served);
        String table = Files.readString(DOCS.resolve("monitoring.md")).replaceAll("(?m)^\\|[^|]*\\|", "");
        assertThat(names("`([a-z0-9_]+)`(?=.*\\|)", table)).isEqualTo(served);

        members.get(1).get().close();
        members.get(2).get().close();
        Eventually.holds(() -> http.get("/health/ready").status() == 503);
        assertThat(http.get("/health/live").status()).isEqualTo(200);
    }

    private GroupOptions group() throws Exception {
        return new GroupOptions(
                "QSG1",
                GroupOptions.parseMembers(Ports.members("QM1", "QM2", "QM3")),
                Files.writeString(folder.resolve("key"), "k".repeat(40)));
    }

    private void start(String name, GroupOptions group, HttpDoor door) {
        FutureTask<Server> start = new FutureTask<>(() -> Server.start(
                new ServerOptions(name, folder.resolve(name), "127.0.0.1", 0, null, group).withDoor(door)));
        members.add(start);
        new Thread(start).start();
    }

    private static boolean isBound(HttpDoor door) {
        try {
            return door.address().getPort() > 0;
        } catch (IllegalStateException notYet) {
            return false;
        }
    }

    private static Set<String> names(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }
}
