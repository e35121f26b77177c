package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Message;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class RefillTest {
    @TempDir
    Path root;

    private GroupOfProcesses group;

    @BeforeEach
    void start() throws Exception {
        group = new GroupOfProcesses(root, "512m", GroupOfProcesses.OPTIMISED);
        group.mqsc(1, "DEFINE QLOCAL(A) QSGDISP(SHARED)");
    }

    @AfterEach
    void stop() throws Exception {
        group.close();
    }

    @Test
    void aMemberWithADamagedFileRefillsFromTheOthersAfterARepair() throws Exception {
        try (QueueManager app = group.connect(1)) {
            for (int n = 0; n < 80; n++)
                app.put1("A", Message.ofText("payment " + n + " ".repeat(1 << 20)), MQPMO_NONE);
        }
        Path queues = group.data(2).resolve("group/DEFAULT/queues");
        Eventually.holds(() -> Stream.of(queues.toFile().list())
                        .filter(name -> name.startsWith("bodies"))
                        .count()
                > 1);
        group.stop(2);
        for (File file : queues.toFile().listFiles()) {
            if (file.getName().startsWith("bodies"))
                Files.writeString(
                        file.toPath(),
                        Files.readString(file.toPath(), ISO_8859_1).replace("payment", "paymant"),
                        ISO_8859_1);
        }

        var said = new ByteArrayOutputStream();
        assertThat(Main.run(
                        InputStream.nullInputStream(),
                        said,
                        said,
                        "repair",
                        "--data",
                        group.data(2).toString()))
                .isZero();
        group.start(2);

        assertThat(said.toString(UTF_8)).contains("fails its checksum", "takes the shared queues from the others");
        group.awaitActive(1, 3);
        assertThat(group.mqsc(2, "DISPLAY QLOCAL(A) CURDEPTH")).contains("CURDEPTH(80)");
        group.stop(2);
        assertThat(Main.run(
                        InputStream.nullInputStream(),
                        said,
                        said,
                        "repair",
                        "--check",
                        "--data",
                        group.data(2).toString()))
                .isZero();
    }

    @Test
    void aDeepQueueReachesANewMemberBySnapshotWhileTheGroupServes() throws Exception {
        int depth = Integer.getInteger("waybill.snapshotMegabytes", 400) * 128;
        group.mqsc(1, "DEFINE QLOCAL(DEEP) QSGDISP(SHARED)");
        try (QueueManager app = group.connect(group.leader(1, "DEFAULT"))) {
            QueueHandle deep = app.open("DEEP", MQOO_OUTPUT);
            for (int n = 1; n <= depth; n++) {
                deep.put(
                        Message.builder().property("n", n).body(new byte[8192]).build(),
                        MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);
                if (n % 128 == 0) app.commit();
            }
        }
        Eventually.holds(() -> firstLogSegmentIsPurged(1) && firstLogSegmentIsPurged(2) && firstLogSegmentIsPurged(3));
        Relay relay = new Relay(List.of(group.url(1, 4), group.url(2, 4)), List.of("A"));

        group.mqsc(1, "DEFINE MEMBER(QM4) CONNAME('" + group.conname(4) + "')");
        group.start(4);
        group.awaitActive(4, 4);
        relay.awaitProgress();
        relay.finish();
        for (int member = 1; member <= 3; member++) {
            group.mqsc(4, "DELETE MEMBER(QM" + member + ")");
            int left = 4 - member;
            Eventually.holds(
                    () -> group.values(4, "DISPLAY CFSTATUS", "VOTERS").get(0).equals(Integer.toString(left)));
            int removed = member;
            Eventually.holds(() -> group.output(removed).contains("has been removed from"));
            group.kill(member);
        }

        try (QueueManager app = group.connect(4)) {
            Receiver deep = app.receiver("DEEP", null);
            for (int n = 1; n <= depth; n++) {
                assertThat(deep.receive(30_000).message().property("n")).isEqualTo(n);
                if (n % 128 == 0) app.commit();
            }
            assertThat(deep.receive(0)).isNull();
        }
    }

    private boolean firstLogSegmentIsPurged(int member) {
        Path current = group.data(member)
                .resolve("group/DEFAULT/raft")
                .toFile()
                .listFiles()[0]
                .toPath()
                .resolve("current");
        return current.toFile().list((folder, name) -> name.matches("log_(inprogress_0|0-.*)")).length == 0;
    }
}
