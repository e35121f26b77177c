package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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
    void aLeaderWithADamagedBodyHandsOverAndRefills() throws Exception {
        try (QueueManager app = group.connect(1)) {
            for (int n = 0; n < 80; n++)
                app.put1("A", Message.ofText("payment " + n + " ".repeat(1 << 20)), MQPMO_NONE);
        }
        int leader = group.leader(1, "DEFAULT");
        group.awaitActive(leader, 3);
        int heir = leader == 1 ? 2 : 1;
        int sound = 6 - leader - heir;
        Eventually.holds(() -> hasBodies(1) && hasBodies(2) && hasBodies(3));
        damage(file(leader, "bodies-.*"), "payment 0 ");
        damage(file(heir, "bodies-.*"), "payment 3 ");

        try (QueueManager app = group.connect(sound)) {
            QueueHandle queue = app.open("A", MQOO_INPUT_SHARED);
            Eventually.holds(() -> takesFirstPayment(app, queue));
        }
        awaitRefill(leader, sound);
        assertThat(group.output(leader)).contains("copy of structure DEFAULT is damaged", "fails its checksum");
        assertThat(Files.readString(file(leader, "bodies-.*", "set-aside"), ISO_8859_1))
                .contains("Payment 0 ");
        // If it took the lead, as is usual, it found its own damage when it was asked to vouch for its copy.
        if (group.output(heir).contains("is damaged")) awaitRefill(heir, sound);
        assertThat(Files.readString(file(leader, "bodies-.*"), ISO_8859_1)).doesNotContain("Payment");

        group.stop(sound);
        damage(file(sound, "bodies-.*"), "payment 3 ");
        assertThat(repair(sound)).contains("fails its checksum", "takes the shared queues from the others");
        assertThat(group.data(sound).resolve("group").toFile().list()).containsExactly("member");
        assertThat(group.mqsc(leader, "DISPLAY QLOCAL(A) CURDEPTH")).contains("CURDEPTH(79)");
    }

    @Test
    void aMemberThatCannotOpenItsCopyRefillsOnlyWhenTheOthersAreAMajority() throws Exception {
        try (QueueManager app = group.connect(1)) {
            app.put1("A", Message.ofText("payment"), MQPMO_NONE);
        }
        for (int member : List.of(2, 3)) group.mqsc(member, "DISPLAY QLOCAL(A) CURDEPTH");
        group.kill(2, 3);
        damage(file(2, "log_inprogress.*"), "payment");
        Path checkpoint = file(3, "checkpoint");
        byte[] whole = Files.readAllBytes(checkpoint);
        Files.write(checkpoint, Arrays.copyOf(whole, whole.length - 1));

        group.launch(2, 3);
        for (int member : List.of(2, 3))
            Eventually.holds(() -> group.output(member).contains("keeps its damaged copy"));
        group.kill(3);
        for (int member : List.of(2, 3))
            assertThat(group.data(member).toFile().list()).noneMatch(name -> name.startsWith("set-aside"));
        Files.write(checkpoint, whole);
        group.start(3);

        awaitRefill(2, 1);
        assertThat(group.output(2)).contains("the log cannot be read");
        group.kill(1);
        try (QueueManager app = group.connect(2)) {
            assertThat(app.receiver("A", null).receive(30_000).message().text()).isEqualTo("payment");
        }
    }

    @Test
    void aDeepQueueReachesANewMemberBySnapshotWhileTheGroupServes() throws Exception {
        int depth = Integer.getInteger("waybill.snapshotMegabytes", 256) * 128;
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

    /** The lead may move again before the commit, which backs the get out. */
    private static boolean takesFirstPayment(QueueManager app, QueueHandle queue) throws MqException {
        try {
            assertThat(queue.get(GetOptions.of(Mqi.MQGMO_SYNCPOINT)).message().text())
                    .startsWith("payment 0 ");
            app.commit();
            return true;
        } catch (MqException e) {
            if (e.reason() != Reason.BACKED_OUT) throw e;
            app.backout();
            return false;
        }
    }

    private void awaitRefill(int member, int asked) throws Exception {
        Eventually.holds(() -> group.output(member).contains("set its damaged copy aside"));
        String seat =
                Files.readAllLines(group.data(member).resolve("group/member")).get(2);
        Eventually.holds(() -> (group.output(1) + group.output(2) + group.output(3)).contains(seat));
        group.awaitActive(asked, 3);
    }

    /** The second file is begun only when the first is whole. */
    private boolean hasBodies(int member) {
        return group.data(member)
                        .resolve("group/DEFAULT/queues")
                        .toFile()
                        .list((_, name) -> name.startsWith("bodies"))
                        .length
                > 1;
    }

    private Path file(int member, String name) throws IOException {
        return file(member, name, "group");
    }

    /** The first with such a name, under the part of the data folder that starts so. */
    private Path file(int member, String name, String part) throws IOException {
        File folder = group.data(member).toFile().listFiles((_, child) -> child.startsWith(part))[0];
        try (Stream<Path> files = Files.walk(folder.toPath())) {
            return files.filter(file -> file.getFileName().toString().matches(name))
                    .sorted()
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void damage(Path file, String text) throws IOException {
        int at = Files.readString(file, ISO_8859_1).indexOf(text);
        assertThat(at).isPositive();
        try (var open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(at);
            open.write(Character.toUpperCase(text.charAt(0)));
        }
    }

    private String repair(int member) {
        var said = new ByteArrayOutputStream();
        assertThat(Main.run(
                        InputStream.nullInputStream(),
                        said,
                        said,
                        "repair",
                        "--data",
                        group.data(member).toString()))
                .isZero();
        return said.toString(UTF_8);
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
