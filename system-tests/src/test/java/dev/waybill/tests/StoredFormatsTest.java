package dev.waybill.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.XaBranches;
import dev.waybill.group.GroupOptions;
import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Topic;
import dev.waybill.server.FolderRepair;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens files that were written in format 1, and must never be written again. The folders were copied while their queue
 * managers ran. The queues named OLD are in the checkpoint and a body file, and those named NEW in the log's tail.
 */
class StoredFormatsTest {
    @TempDir
    Path root;

    @BeforeEach
    void unpack() throws IOException {
        unpack("/format-1.zip");
    }

    private void unpack(String name) throws IOException {
        try (var archive = new ZipInputStream(StoredFormatsTest.class.getResourceAsStream(name))) {
            for (ZipEntry entry; (entry = archive.getNextEntry()) != null; ) {
                if (entry.isDirectory()) Files.createDirectories(root.resolve(entry.getName()));
                else Files.copy(archive, root.resolve(entry.getName()));
            }
        }
    }

    @Test
    void aQueueManagersFolderOpensWhole() throws Exception {
        try (FolderRepair repair = FolderRepair.examine(root.resolve("alone"))) {
            assertThat(repair.casualties()).isEmpty();
        }
        try (LocalQueueManager manager = new LocalQueueManager(root.resolve("alone"));
                QueueManager app = manager.connect()) {
            checkDefinitions(manager);
            checkPublications(app);
            assertThat(app.xaResource().inDoubt())
                    .isEqualTo(Map.of(
                            branch(1), XaBranches.State.PREPARED,
                            branch(2), XaBranches.State.FORCED_ROLLBACK,
                            branch(3), XaBranches.State.PREPARED,
                            branch(4), XaBranches.State.FORCED_ROLLBACK));
            for (String era : List.of("OLD", "NEW")) {
                List<Delivery> messages = browse(app, era);
                checkMessages(messages);
                assertThat(messages).extracting(Delivery::backoutCount).containsExactly(0, 1, 0);
                assertThat(messages).allMatch(Delivery::redelivered);
                assertThat(texts(app, era + ".XA")).isEmpty();
                assertThat(texts(app, era + ".CLEARED")).isEmpty();
                assertThat(texts(app, era + ".DELAYED")).isEmpty();
                assertThat(manager.status(era + ".DELAYED", "CURDEPTH")).isOne();
            }
            assertThat(manager.mqsc("DUMP QMGR")).doesNotContain(".DELETED");
            assertThat(browse(app, "KEPT"))
                    .extracting(got -> got.message().get(Field.XMIT_Q_MGR))
                    .containsExactly("FAR");

            app.xaResource().commit(branch(1), false);
            app.xaResource().rollback(branch(3));
            assertThat(texts(app, "OLD.XA")).containsExactly("branch 1");
            assertThat(texts(app, "NEW.XA")).containsExactly("held");
        }
    }

    @Test
    void anUnloadedQueueLoads() throws Exception {
        try (LocalQueueManager manager = new LocalQueueManager(root.resolve("new"));
                QueueManager app = manager.connect()) {
            manager.mqsc("DEFINE QLOCAL(Q)");
            String[] load = {"load", "Q", root.resolve("old.messages").toString(), "--url", manager.url()};

            assertThat(Main.run(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, load))
                    .isZero();
            checkMessages(browse(app, "Q"));
        }
    }

    @Test
    void aMembersFolderOpensWhole() throws Exception {
        Path key =
                Files.setPosixFilePermissions(root.resolve("group.key"), PosixFilePermissions.fromString("rw-------"));
        GroupOptions group = new GroupOptions("QSG1", GroupOptions.parseMembers(Ports.members("QM1")), key);
        try (Server member = Server.start(new ServerOptions("QM1", root.resolve("member"), "127.0.0.1", 0, null, group)
                        .withConfig(root.resolve("qm.ini")));
                QueueManager app = QueueManager.connect(
                        "waybill://127.0.0.1:" + member.address().getPort())) {
            assertThat(app.xaResource().inDoubt()).containsOnlyKeys(branch(1));
            app.xaResource().commit(branch(1), false);

            assertThat(texts(app, "SHARED")).containsExactly("first", "second");
            for (String queue : List.of("PAY", "PRIVATE"))
                Eventually.holds(() -> texts(app, queue).equals(List.of("first", "second", "branch 1")));
        }
    }

    /** FROM was copied before it had sent "second", and TO after it had stored it. */
    @Test
    void aChannelGoesOnFromItsStoredStateAndDoublesNothing() throws Exception {
        unpack("/format-1-network.zip");
        try (LocalQueueManager to = new LocalQueueManager("TO", root.resolve("TO"))) {
            offline("FROM", "ALTER CHANNEL(FROM.TO) CHLTYPE(SDR) CONNAME('127.0.0.1(" + to.port() + ")')");
            try (LocalQueueManager from = new LocalQueueManager("FROM", root.resolve("FROM"));
                    QueueManager sender = from.connect();
                    QueueManager receiver = to.connect()) {
                sender.put1("APP.Q", Message.ofText("third"), Mqi.MQPMO_NONE);

                Eventually.holds(() -> texts(receiver, "APP.Q").contains("third"));
                assertThat(texts(receiver, "APP.Q")).containsExactly("first", "second", "third");
            }
        }
    }

    @Test
    void aRepositoryStillKnowsItsCluster() throws Exception {
        unpack("/format-1-network.zip");

        assertThat(offline("REPOS", "DISPLAY CLUSQMGR(HOST) ALL", "DISPLAY QCLUSTER(APP.Q) ALL"))
                .contains(
                        "CHANNEL(TO.HOST)",
                        "CLUSTER(SHOP)",
                        "CLWLWGHT(60)",
                        "SUSPEND(YES)",
                        "DEFBIND(NOTFIXED)",
                        "CLWLRANK(3)");
    }

    /** With no channel running, since the stored addresses are no longer the partners'. */
    private String offline(String name, String... commands) throws Exception {
        try (Server server = Server.start(new ServerOptions(name, root.resolve(name), "127.0.0.1", 0, null));
                QueueManager admin = QueueManager.connect(
                        "waybill://127.0.0.1:" + server.address().getPort())) {
            StringBuilder said = new StringBuilder();
            for (String command : commands) said.append(admin.command(command).text());
            return said.toString();
        }
    }

    private static void checkDefinitions(LocalQueueManager manager) throws MqException {
        for (String object : """
                QMGR QLOCAL(KEPT) QALIAS(KEPT.ALIAS) QMODEL(KEPT.MODEL) QREMOTE(KEPT.REMOTE) TOPIC(KEPT) CHANNEL(KEPT)
                CHANNEL(KEPT.CLIENT) CHANNEL(KEPT.CLUSTER) LISTENER(KEPT) SERVICE(KEPT) PROCESS(KEPT) NAMELIST(KEPT)
                AUTHINFO(KEPT) COMMINFO(KEPT) CHLAUTH(KEPT)""".split("\\s", -1))
            assertThat(manager.mqsc("DISPLAY " + object + " ALL")).contains("DESCR(kept)");
        assertThat(manager.mqsc("DISPLAY CHSTATUS(KEPT)")).contains("STATUS(STOPPED)");
        assertThat(manager.mqsc("DISPLAY CLUSQMGR(*)")).contains("CLUSTER(SHOP)");
        try (QueueManager ann = QueueManager.connect(
                "waybill://ann:tea%20for%20two@127.0.0.1:" + manager.port() + "?connectTimeoutMillis=120000")) {
            assertThat(texts(ann, "OLD")).hasSize(3);
            assertThatThrownBy(() -> texts(ann, "NEW")).hasMessageStartingWith("2035");
        }
    }

    private static void checkPublications(QueueManager app) throws MqException {
        Subscribe managed =
                Subscribe.to(Topic.of("news/#")).named("MANAGED").withOptions(Mqi.MQSO_RESUME | Mqi.MQSO_DURABLE);
        List<Delivery> retained = browse(app.subscribe(Subscribe.to(Topic.of("#"))));

        assertThat(texts(app, "NEWS")).containsExactly("OLD news", "NEW news");
        assertThat(texts(browse(app.subscribe(managed)))).containsExactly("OLD news", "NEW news");
        assertThat(texts(retained)).containsExactlyInAnyOrder("OLD news", "NEW news");
    }

    private static void checkMessages(List<Delivery> messages) {
        assertThat(texts(messages)).containsExactly("full", "backed out", "plain");
        Message full = messages.getFirst().message();
        assertThat(full.msgId()).isEqualTo(Ids.padded("full".getBytes(UTF_8)));
        assertThat(messages.getFirst().remainingMillis()).isGreaterThan(1L << 59);
        assertThat(List.of(
                        full.priority(),
                        full.isPersistent(),
                        full.correlationText(),
                        full.get(Field.REPLY_TO_Q),
                        full.get(Field.USER_IDENTIFIER),
                        full.get(Field.PUT_TIME)))
                .containsExactly(7, true, "order 7", "REPLIES", "payroll", 1_000_000L);
        assertThat(full.properties().values())
                .containsExactly(true, (byte) 1, (short) 2, 3, 4L, 5.5f, 6.5, '7', "é", new byte[] {8}, null);
    }

    private static BranchId branch(int number) {
        return new BranchId(1, "0" + number, "01");
    }

    private static List<String> texts(QueueManager app, String queue) throws MqException {
        return texts(browse(app, queue));
    }

    private static List<String> texts(List<Delivery> messages) {
        return messages.stream().map(got -> got.message().text()).toList();
    }

    private static List<Delivery> browse(QueueManager app, String queue) throws MqException {
        return browse(app.open(queue, Mqi.MQOO_BROWSE));
    }

    private static List<Delivery> browse(QueueHandle handle) throws MqException {
        try (handle) {
            List<Delivery> all = new ArrayList<>();
            for (Delivery got; (got = handle.get(GetOptions.of(Mqi.MQGMO_BROWSE_NEXT))) != null; ) all.add(got);
            return all;
        }
    }
}
