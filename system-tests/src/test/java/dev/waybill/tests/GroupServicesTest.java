package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static dev.waybill.protocol.Mqi.MQSO_RESUME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.client.TopicHandle;
import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Topic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What spans engines in a group: topics, temporary queues, poison moves and XA. */
class GroupServicesTest {
    private static final long PATIENCE_MILLIS = 60_000;

    private static GroupOfProcesses group;

    private final List<QueueManager> apps = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path root) throws Exception {
        group = new GroupOfProcesses(root, "512m");
        group.mqsc(1, "DEFINE CFSTRUCT(SECOND)");
    }

    @AfterAll
    static void stop() throws Exception {
        group.close();
    }

    @AfterEach
    void disconnect() throws MqException {
        for (QueueManager app : apps) app.close();
    }

    @Test
    void aPublicationOnAnyMemberReachesSubscribersOnAllAndTheyOutlastTheLeader() throws Exception {
        int leader = group.leader(1, "DEFAULT");
        int follower = leader % 3 + 1;
        QueueManager subscriber = on(follower);
        Receiver plain = subscriber.receiver(subscriber.subscribe(Subscribe.to(Topic.of("news/#"))));
        Subscribe durable =
                Subscribe.to(Topic.of("news/+")).named("KEPT").withOptions(MQSO_CREATE | MQSO_RESUME | MQSO_DURABLE);
        try (QueueManager away = group.connect(leader)) {
            away.subscribe(durable);
        }
        TopicHandle news = on(follower % 3 + 1).openTopic(Topic.of("news/sport"));
        news.put(Message.ofText("before"));
        assertThat(plain.receive(PATIENCE_MILLIS).message().text()).isEqualTo("before");
        subscriber.commit();

        group.kill(leader);
        Eventually.holds(() -> group.mqsc(follower, "DISPLAY SUB(*) DURABLE").contains("DURABLE(NO)"));
        news.put(Message.ofText("after"));
        group.start(leader);

        assertThat(plain.receive(PATIENCE_MILLIS).message().text()).isEqualTo("after");
        QueueHandle kept = subscriber.subscribe(durable);
        assertThat(List.of(
                        kept.get(GetOptions.DEFAULT).message().text(),
                        kept.get(GetOptions.DEFAULT).message().text()))
                .containsExactly("before", "after");
    }

    @Test
    void aTemporaryQueueIsReachedAndShownFromEveryMemberUntilItsHandleCloses() throws Exception {
        for (int owner = 1; owner <= 3; owner++) {
            QueueHandle replies = on(owner).open("SYSTEM.DEFAULT.MODEL.QUEUE", MQOO_INPUT_SHARED);
            QueueManager responder = on(owner % 3 + 1);
            responder.put1(replies.name(), Message.ofText("reply"), MQPMO_NONE);
            assertThat(group.mqsc(owner % 3 + 1, "DISPLAY QLOCAL(" + replies.name() + ")"))
                    .contains("CURDEPTH(1)", "DEFTYPE(TEMPDYN)");
            assertThat(replies.get(GetOptions.DEFAULT).message().text()).isEqualTo("reply");
            replies.close();
            assertThatThrownBy(() -> responder.put1(replies.name(), Message.ofText("late"), MQPMO_NONE))
                    .hasMessageStartingWith("2085");
        }
    }

    @Test
    void aPoisonMessageCrossesStructuresOrReachesADeadLetterQueue() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(BACK) QSGDISP(SHARED) CFSTRUCT(SECOND)");
        group.mqsc(1, "DEFINE QLOCAL(WORK) QSGDISP(SHARED) BOTHRESH(1) BOQNAME(BACK)");
        group.mqsc(2, "DEFINE QALIAS(TO.WORK) TARGET(WORK)");
        QueueManager app = on(2);
        QueueHandle work = app.open("TO.WORK", MQOO_INPUT_SHARED | MQOO_OUTPUT);
        poison(app, work);
        assertThat(app.open("BACK", MQOO_INPUT_SHARED)
                        .get(GetOptions.DEFAULT.waiting(PATIENCE_MILLIS))
                        .message()
                        .text())
                .isEqualTo("poison");

        group.mqsc(1, "DEFINE QLOCAL(DEAD) QSGDISP(SHARED)");
        for (int member = 1; member <= 3; member++) group.mqsc(member, "ALTER QMGR DEADQ(DEAD)");
        group.mqsc(1, "ALTER QLOCAL(WORK) BOQNAME(' ')");
        poison(app, work);
        Message dead = app.open("DEAD", MQOO_INPUT_SHARED)
                .get(GetOptions.DEFAULT.waiting(PATIENCE_MILLIS))
                .message();
        assertThat(DeadLetterHeader.read(dead).reason()).isEqualTo(2362);
    }

    @Test
    void aBranchOverPrivateAndSharedQueuesIsCompletedThroughAnyMemberAfterItsOwnHasDied() throws Exception {
        int home = group.leader(1, "DEFAULT");
        int other = home % 3 + 1;
        group.mqsc(home, "DEFINE QLOCAL(XA.PRIVATE)");
        group.mqsc(home, "DEFINE QLOCAL(XA.SHARED) QSGDISP(SHARED) CFSTRUCT(SECOND)");
        List<BranchId> xids =
                Stream.of("1:01:", "1:02:", "1:03:").map(BranchId::parse).toList();
        try (QueueManager app = group.connect(home)) {
            for (BranchId xid : xids) {
                app.xaResource().start(xid, XAResource.TMNOFLAGS);
                for (String queue : List.of("XA.PRIVATE", "XA.SHARED"))
                    app.put1(queue, Message.ofText(xid.globalHex()), MQPMO_SYNCPOINT);
                app.xaResource().end(xid, XAResource.TMSUCCESS);
            }
            for (BranchId xid : xids) assertThat(app.xaResource().prepare(xid)).isEqualTo(XAResource.XA_OK);
            app.xaResource().commit(xids.get(0), false);
            assertThat(app.open("XA.SHARED", MQOO_INPUT_SHARED)
                            .get(GetOptions.DEFAULT)
                            .message()
                            .text())
                    .isEqualTo("01");
        }
        group.kill(home);

        XAResource recovery = on(other).xaResource();
        assertThat(recovery.recover(XAResource.TMSTARTRSCAN)).containsExactly(xids.get(1), xids.get(2));
        recovery.rollback(xids.get(1));
        recovery.commit(xids.get(2), false);
        group.start(home);

        Eventually.holds(
                () -> group.values(home, "DISPLAY QSTATUS(XA.*) ALL", "UNCOM").equals(List.of("NO", "NO")));
        assertThat(group.values(home, "DISPLAY QSTATUS(XA.*)", "CURDEPTH")).containsExactly("2", "1");
    }

    @Test
    void aSharedQueuesProgramIsStartedThroughAnotherMemberWhenTheLeaderDies(@TempDir Path folder) throws Exception {
        int leader = group.leader(1, "DEFAULT");
        int follower = leader % 3 + 1;
        Path program = Files.writeString(folder.resolve("app"), "#!/bin/sh\necho \"$1\" >> \"$0.out\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Path started = Files.createFile(folder.resolve("app.out"));
        for (int member : List.of(leader, follower)) {
            group.mqsc(member, "DEFINE QLOCAL(INIT)");
            group.mqsc(member, "DEFINE PROCESS(APP) APPLICID('" + program + "')");
        }
        group.mqsc(follower, "DEFINE QLOCAL(JOBS) QSGDISP(SHARED) TRIGGER INITQ(INIT) PROCESS(APP)");
        List<String> command = QueueManagerProcess.java("128m", Main.class);
        command.addAll(List.of("trigger-monitor", "INIT", "--url", group.url(leader, follower)));
        Process monitor = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            on(follower).put1("JOBS", Message.ofText("work"), MQPMO_NONE);
            Eventually.holds(() -> Files.readString(started).contains(" QM" + leader));

            group.kill(leader);
            try {
                Eventually.holds(() -> Files.readString(started).contains(" QM" + follower));
            } finally {
                group.start(leader);
            }
        } finally {
            monitor.destroyForcibly().waitFor();
        }
    }

    @Test
    void theDeadLetterHandlerReturnsAMessageToASharedQueue() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(HOME) QSGDISP(SHARED)");
        group.mqsc(1, "DEFINE QLOCAL(LOST) QSGDISP(SHARED)");
        QueueManager app = on(1);
        Message message = Message.ofText("back");
        app.put1(
                "LOST",
                DeadLetterHeader.of(message, 2053, "HOME", "QSG1", "QSG1", 0).addTo(message),
                MQPMO_NONE);
        var rules = new ByteArrayInputStream("WAIT(NO)\nACTION(RETRY)\nACTION(DISCARD)".getBytes(UTF_8));
        var out = new ByteArrayOutputStream();
        assertThat(Main.run(rules, out, out, "dlq-handler", "LOST", "--url", group.url(2)))
                .isZero();
        assertThat(out.toString(UTF_8)).endsWith("RETRY to HOME by line 2\n");
        assertThat(app.open("HOME", MQOO_INPUT_SHARED)
                        .get(GetOptions.DEFAULT)
                        .message()
                        .text())
                .isEqualTo("back");
    }

    @Test
    void aStructureIsDefinedAsOnZosAndDeletedOnceItHasNoQueues() throws Exception {
        group.mqsc(1, "DEFINE CFSTRUCT(BRIEF) CFLEVEL(5) RECOVER(YES) DESCR('For a while')");
        group.mqsc(1, "DEFINE QLOCAL(BRIEF.IN) QSGDISP(SHARED) CFSTRUCT(BRIEF)");
        assertThat(on(1).command("DELETE CFSTRUCT(BRIEF)").text()).contains("still has BRIEF.IN");
        group.mqsc(1, "DELETE QLOCAL(BRIEF.IN)");
        group.mqsc(1, "DELETE CFSTRUCT(BRIEF)");
        assertThat(group.mqsc(1, "DISPLAY CFSTRUCT(*)")).doesNotContain("BRIEF");
    }

    private static void poison(QueueManager app, QueueHandle queue) throws MqException {
        queue.put(Message.ofText("poison"));
        queue.get(GetOptions.of(MQGMO_SYNCPOINT));
        app.backout();
    }

    private QueueManager on(int member) throws MqException {
        QueueManager app = group.connect(member);
        apps.add(app);
        return app;
    }
}
