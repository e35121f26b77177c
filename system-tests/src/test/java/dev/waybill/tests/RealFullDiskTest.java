package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager on its own and a member of a group share one disk, so that their reserves are waited for once. */
@Timeout(600)
class RealFullDiskTest {
    private static final int DEPTH = 6;

    @TempDir
    Path root;

    @Test
    void putsAreRefusedGetsGoOnAStartSucceedsAndRoomIsUsedAgain() throws Exception {
        Path alone = root.resolve("QM1/alone");
        int port = Ports.free();
        try (SmallDisk disk = new SmallDisk(root.resolve("QM1"), 400);
                var first = new QueueManagerProcess(disk.wrapper(), "ALONE", alone, "128m", port);
                var group = new GroupOfProcesses(root, Map.of(1, disk.wrapper()), "256m")) {
            List<String> urls = List.of(first.url(), group.url(2));
            group.mqsc(2, "DEFINE QLOCAL(Q) QSGDISP(SHARED)");
            try (QueueManager app = QueueManager.connect(first.url())) {
                app.command("DEFINE QLOCAL(Q)");
            }
            for (String url : urls)
                for (int n = 0; n < DEPTH; n++)
                    assertThat(put(url, "Q", "m" + n)).isTrue();
            Eventually.holds(() -> disk.has("alone/queues/reserve-0")
                    && disk.has("queues/reserve-0")
                    && disk.has("group/DEFAULT/queues/reserve-0"));
            // With one member away, nothing commits without the one whose disk is full.
            group.stop(3);
            group.mqsc(2, "DEFINE QLOCAL(PROBE) QSGDISP(SHARED)");
            try (QueueManager app = QueueManager.connect(first.url())) {
                app.command("DEFINE QLOCAL(PROBE)");
            }

            disk.fill();
            for (String url : urls) {
                Eventually.holds(() -> !put(url, "PROBE", "probe"));
                assertThat(List.of(get(url), get(url))).containsExactly("m0", "m1");
            }

            first.kill();
            group.kill(1);
            disk.fill();
            try (var second = new QueueManagerProcess(disk.wrapper(), "ALONE", alone, "128m", port)) {
                group.start(1);
                for (String url : List.of(second.url(), group.url(1))) {
                    Eventually.holds(() -> !put(url, "PROBE", "probe"));
                    assertThat(List.of(get(url), get(url))).containsExactly("m2", "m3");
                }

                // The member has no reserve left, so the other two must go on without it.
                group.start(3);
                disk.fill();
                assertThat(List.of(get(group.url(2)), get(group.url(1)))).containsExactly("m4", "m5");

                disk.free();
                group.stop(3);
                for (String url : urls) Eventually.holds(() -> put(url, "Q", "again"));
                assertThat(List.of(get(second.url()), get(second.url()), get(second.url())))
                        .containsExactly("m4", "m5", "again");
                assertThat(get(group.url(1))).isEqualTo("again");
            }
        }
    }

    /** False if the disk is full. */
    private static boolean put(String url, String queue, String text) throws MqException {
        try (QueueManager app = QueueManager.connect(url)) {
            app.put1(queue, Message.ofText(text), Mqi.MQPMO_NONE);
            return true;
        } catch (MqException e) {
            assertThat(e).hasMessageStartingWith("2056");
            return false;
        }
    }

    private static String get(String url) throws MqException {
        try (QueueManager app = QueueManager.connect(url)) {
            Delivery got = app.open("Q", Mqi.MQOO_INPUT_SHARED)
                    .get(GetOptions.of(Mqi.MQGMO_SYNCPOINT).waiting(30_000));
            app.commit();
            return got.message().text();
        } catch (MqException e) {
            // The lead has moved.
            assertThat(e).hasMessageStartingWith("2003");
            return get(url);
        }
    }
}
