package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.LocalQueueManager;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintenanceTest {
    @TempDir
    Path root;

    private Path data;
    private Path file;
    private LocalQueueManager queueManager;

    @BeforeEach
    void start() throws Exception {
        data = root.resolve("data");
        file = root.resolve("q.messages");
        queueManager = new LocalQueueManager(data);
        queueManager.mqsc("DEFINE QLOCAL(Q)");
        queueManager.mqsc("DEFINE QLOCAL(OTHER)");
    }

    @AfterEach
    void stop() {
        queueManager.close();
    }

    @Test
    void aBackupUnderLoadHasAllThatWasCommittedBeforeIt() throws Exception {
        Files.writeString(data.resolve("key.pem"), "a key");
        AtomicInteger committed = new AtomicInteger();
        AtomicBoolean going = new AtomicBoolean(true);
        var load = CompletableFuture.runAsync(() -> {
            try (QueueManager app = queueManager.connect()) {
                for (; going.get(); committed.incrementAndGet())
                    app.put1("Q", Message.ofText("m" + committed), Mqi.MQPMO_NONE);
            } catch (MqException e) {
                throw new AssertionError(e);
            }
        });
        Eventually.holds(() -> committed.get() > 100);
        int before = committed.get();

        Result backup = run("backup", root.resolve("backup"), "--data", data);
        going.set(false);
        load.join();

        assertThat(backup.exit()).as(backup.err()).isZero();
        assertThat(run("restore", root.resolve("backup"), "--data", data).failure())
                .contains("nothing is ever overwritten");
        assertThat(run("restore", root.resolve("backup"), "--data", root.resolve("new"))
                        .exit())
                .isZero();
        queueManager.close();
        queueManager = new LocalQueueManager(root.resolve("new"));
        List<String> texts = texts("Q");
        assertThat(texts)
                .hasSizeGreaterThanOrEqualTo(before)
                .isEqualTo(
                        IntStream.range(0, texts.size()).mapToObj(n -> "m" + n).toList());
        assertThat(root.resolve("new/key.pem")).hasContent("a key");
    }

    @Test
    void aWrongFolderIsRefusedAndNotMade() {
        assertThat(run("backup", root.resolve("b"), "--data", root.resolve("typo"))
                        .failure())
                .contains("is not a queue manager's data folder");
        assertThat(run("repair", "--data", root.resolve("typo")).failure())
                .contains("is not a queue manager's data folder");
        assertThat(run("backup", data.resolve("b"), "--data", data).failure()).contains("is inside");
        assertThat(run("repair", "--data", data).failure()).contains("in use");
        assertThat(root.toFile().list()).containsExactly("data");
    }

    @Test
    void aRepairLetsAQueueManagerStartWithoutWhatIsDamaged() throws Exception {
        put("first", "second", "third");
        queueManager.close();
        assertThat(run("repair", "--data", data).out()).startsWith("No damage");
        Path log = data.resolve("log")
                .resolve(Arrays.stream(data.resolve("log").toFile().list())
                        .filter(name -> name.matches("log-\\d+"))
                        .sorted()
                        .findFirst()
                        .orElseThrow());
        Files.writeString(log, Files.readString(log, ISO_8859_1).replace("second", "sec0nd"), ISO_8859_1);
        assertThatThrownBy(() -> new LocalQueueManager(data)).hasMessageContaining("waybill repair");
        assertThat(run("repair", "--check", "--data", data).exit()).isEqualTo(1);

        Result repair = run("repair", "--data", data);

        assertThat(repair.out()).contains(log.toString(), "Repaired");
        Path aside = Path.of(repair.out().strip().replaceAll("(?s).* is in ", ""));
        assertThat(aside.toFile().list())
                .containsExactlyInAnyOrder("report.txt", log.getFileName().toString());
        queueManager = new LocalQueueManager(data);
        assertThat(texts("Q")).containsExactly("first", "third");
    }

    @Test
    void aQueueComesBackFromAFileWithEveryField() throws Exception {
        try (QueueManager app = queueManager.connect()) {
            app.put1(
                    "Q",
                    Message.builder()
                            .text("plain")
                            .persistence(Persistence.NOT_PERSISTENT)
                            .lifetimeMillis(3_600_000)
                            .build(),
                    Mqi.MQPMO_NONE);
            app.put1(
                    "Q",
                    Message.builder()
                            .body(new byte[1 << 20])
                            .priority(7)
                            .property("n", 5L)
                            .set(Field.CORREL_ID, new byte[24])
                            .set(Field.REPLY_TO_Q, "REPLIES")
                            .set(Field.USER_IDENTIFIER, "payroll")
                            .set(Field.PUT_APPL_NAME, "batch")
                            .set(Field.PUT_TIME, 1_000_000L)
                            .build(),
                    Mqi.MQPMO_SET_ALL_CONTEXT);
        }
        List<Delivery> before = browse("Q");

        assertThat(online("unload", "Q", file, "--remove").out()).startsWith("2 messages were moved");
        assertThat(online("load", "OTHER", file).out()).startsWith("2 messages were put");

        assertThat(browse("Q")).isEmpty();
        assertThat(browse("OTHER")).zipSatisfy(before, (loaded, original) -> {
            assertThat(timeless(loaded)).isEqualTo(timeless(original));
            assertThat(loaded.message().msgId()).isEqualTo(original.message().msgId());
            assertThat(loaded.remainingMillis())
                    .isBetween(original.remainingMillis() - 60_000, original.remainingMillis());
        });
        assertThat(online("unload", "OTHER", file).failure()).contains("is there already");
    }

    @Test
    void aFileThatIsNotWholePutsNothingUnlessAsked() throws Exception {
        put("first", "second", "third");
        online("unload", "Q", file);
        String whole = Files.readString(file, ISO_8859_1);

        for (String changed : List.of(whole.replace("third", "thirb"), whole.substring(0, whole.length() - 9))) {
            Files.writeString(file, changed, ISO_8859_1);
            assertThat(online("load", "OTHER", file).failure()).contains("after 2 messages; nothing was put");
        }
        assertThat(online("load", "OTHER", file, "--partial", "--skip", 1).exit())
                .isZero();
        Files.writeString(file, "first\nsecond\n");

        assertThat(online("load", "OTHER", file, "--partial").failure()).contains("not written by waybill unload");
        assertThat(texts("OTHER")).containsExactly("second");
        assertThat(texts("Q")).hasSize(3);
    }

    @Test
    void aModelOrASkipPastTheEndIsRefused() throws Exception {
        queueManager.mqsc("DEFINE QMODEL(M) DEFTYPE(PERMDYN)");
        put("first");
        assertThat(online("unload", "M", file).failure()).contains("M is a model");
        online("unload", "Q", file);

        assertThat(online("load", "M", file).failure()).contains("M is a model");
        assertThat(online("load", "OTHER", file, "--skip", 2).failure()).contains("more than the 1");
        assertThat(queueManager.mqsc("DISPLAY QLOCAL(*)")).doesNotContain("AMQ.");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aBackupSeesThroughLinksAndTakesANewDiskForEmpty() throws Exception {
        Path link = Files.createSymbolicLink(root.resolve("link"), data);
        Path disk = Files.createDirectories(root.resolve("disk/lost+found")).getParent();

        assertThat(run("backup", link.resolve("b"), "--data", data).failure()).contains("is inside");
        assertThat(run("backup", disk, "--data", link).exit()).isZero();
    }

    @Test
    void aBackupWithoutItsCheckpointIsNeitherRestoredNorRepaired() throws Exception {
        Path backup = root.resolve("backup");
        run("backup", backup, "--data", data);
        Files.delete(backup.resolve("queues/checkpoint"));

        assertThat(run("restore", backup, "--data", root.resolve("new")).failure())
                .contains("cut short");
        assertThat(root.resolve("new")).doesNotExist();
        assertThat(run("repair", "--data", backup).failure())
                .contains("cannot be repaired")
                .doesNotContain("run waybill repair");
    }

    /** Without the two times that run from a message's arrival on its queue. */
    private static byte[] timeless(Delivery got) {
        Message message = got.again().lifetimeMillis(-1).build();
        message.accept(0, message.priority(), message.isPersistent());
        return message.encoded();
    }

    private void put(String... texts) throws MqException {
        try (QueueManager app = queueManager.connect()) {
            for (String text : texts) app.put1("Q", Message.ofText(text), Mqi.MQPMO_NONE);
        }
    }

    private List<String> texts(String queue) throws MqException {
        return browse(queue).stream().map(got -> got.message().text()).toList();
    }

    private List<Delivery> browse(String queue) throws MqException {
        try (QueueManager app = queueManager.connect()) {
            QueueHandle handle = app.open(queue, Mqi.MQOO_BROWSE);
            List<Delivery> all = new ArrayList<>();
            for (Delivery got; (got = handle.get(GetOptions.of(Mqi.MQGMO_BROWSE_NEXT))) != null; ) all.add(got);
            return all;
        }
    }

    private Result online(Object... args) {
        Object[] all = Arrays.copyOf(args, args.length + 1);
        all[args.length] = "--url=" + queueManager.url();
        return run(all);
    }

    private static Result run(Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.run(
                InputStream.nullInputStream(),
                out,
                err,
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
