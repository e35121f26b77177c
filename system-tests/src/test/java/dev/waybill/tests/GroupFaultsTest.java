package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class GroupFaultsTest {
    @TempDir
    Path root;

    private GroupOfProcesses group;

    @BeforeEach
    void start() throws Exception {
        group = new GroupOfProcesses(root, "512m");
        group.mqsc(1, "DEFINE QLOCAL(A) QSGDISP(SHARED)");
    }

    @AfterEach
    void stop() throws Exception {
        group.close();
    }

    @Test
    void withoutAMajoritySharedQueuesWaitAndFailWhilePrivateOnesWork() throws Exception {
        int survivor = group.leader(1, "DEFAULT");
        int[] others = {survivor % 3 + 1, (survivor + 1) % 3 + 1};
        group.mqsc(survivor, "DEFINE QLOCAL(PRIVATE)");
        try (QueueManager app = group.connect(survivor);
                QueueManager idle = group.connect(survivor)) {
            idle.subscribe(Subscribe.to(Topic.of("news")).named("IDLE"));
            group.kill(others);
            Eventually.holds(
                    () -> !group.values(survivor, "DISPLAY CFSTATUS", "ROLE").contains("LEADER"));
            QueueHandle mine = app.open("PRIVATE", MQOO_OUTPUT | MQOO_INPUT_SHARED);
            mine.put(Message.ofText("still here"));
            assertThat(mine.get(GetOptions.DEFAULT).message().text()).isEqualTo("still here");

            assertThatThrownBy(() -> app.put1("A", Message.ofText("no"), MQPMO_NONE))
                    .hasMessageStartingWith("2345 CF_NOT_AVAILABLE")
                    .hasMessageContaining("majority");

            group.start(others[0]);
            Eventually.holds(
                    () -> group.values(survivor, "DISPLAY CFSTATUS", "ROLE").contains("LEADER"));
            group.mqsc(others[0], "DISPLAY QLOCAL(A)");
            assertThat(group.values(others[0], "DISPLAY QLOCAL(A) CURDEPTH", "CURDEPTH"))
                    .containsExactly("0");
            // A subscription comes back with the majority, though its application makes no call.
            Eventually.holds(() -> app.command("DISPLAY SUB(IDLE)").text().contains("TOPICSTR(news)"));
        }
    }

    @Test
    void aMemberWithTheWrongKeyNameGroupOrFolderIsRefusedAndChangesNothing() throws Exception {
        group.stop(3);
        String identity = Files.readString(group.data(3).resolve("group/member"));
        Path otherKey = Files.writeString(root.resolve("other"), "another secret of thirty-two characters");

        assertThat(group.refusalOf(3, Map.of("--group-key", otherKey.toString())))
                .contains("another group key");
        assertThat(group.refusalOf(3, Map.of("--group", "QSG2"))).contains("belongs to QM3 of QSG1");
        assertThat(group.refusalOf(3, Map.of("--name", "QM2"))).contains("belongs to QM3");
        assertThat(group.refusalOf(3, Map.of("--data", group.data(1).toString())))
                .contains("in use");
        assertThat(group.refusalOf(3, Map.of("--group", "", "--members", "", "--group-key", "")))
                .contains("start it with --group");

        assertThat(group.data(3).resolve("group/member")).hasContent(identity);
        group.start(3);
        group.awaitActive(1, 3);
    }

    @Test
    void aHandleToAPrivateQueueDoesNotMoveToASharedOneOfTheSameName() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(TWIN)");
        group.mqsc(2, "DEFINE QLOCAL(TWIN) QSGDISP(SHARED)");
        try (QueueManager app = group.connect(1, 2)) {
            QueueHandle twin = app.open("TWIN", MQOO_OUTPUT);
            group.kill(1);
            app.open("A", MQOO_OUTPUT).close();

            assertThatThrownBy(() -> twin.put(Message.ofText("astray"))).hasMessageStartingWith("2041");
        }
    }

    @Test
    void aMemberThatLostItsDiskHasNoVoteUntilItHasCaughtUp() throws Exception {
        // Only QM1 and QM2 have the message. With QM2 wiped and QM1 away, QM2 and QM3 must not elect anyone.
        group.kill(3);
        try (QueueManager app = group.connect(1)) {
            app.put1("A", Message.ofText("acknowledged"), MQPMO_NONE);
        }
        group.kill(1, 2);
        Files.move(group.data(2), root.resolve("lost"));
        group.launch(2, 3);
        Eventually.holds(() -> Files.exists(group.data(2).resolve("group/DEFAULT/raft")));
        Thread.sleep(3000);
        assertThat(group.output(2) + group.output(3)).doesNotContain("Leading", " is ready");

        group.start(1);
        group.awaitActive(1, 3);
        group.kill(1);

        try (QueueManager app = group.connect(2)) {
            assertThat(app.receiver("A", null).receive(0).message().text()).isEqualTo("acknowledged");
        }
    }
}
