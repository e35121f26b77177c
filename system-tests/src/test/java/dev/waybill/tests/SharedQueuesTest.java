package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.group.GroupKey;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Persistence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedQueuesTest {
    private static GroupOfProcesses group;

    private final List<QueueManager> apps = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path root) throws Exception {
        group = new GroupOfProcesses(root, "512m");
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
    void aQueueDefinedOnOneMemberIsServedByAllWithItsPrioritiesAndSelectors() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(ORDERS) QSGDISP(SHARED)");
        for (int member = 1; member <= 3; member++) {
            Persistence persistence = member == 2 ? Persistence.NOT_PERSISTENT : Persistence.PERSISTENT;
            on(member)
                    .put1(
                            "ORDERS",
                            Message.builder()
                                    .text("from " + member)
                                    .property("n", member)
                                    .priority(member)
                                    .persistence(persistence)
                                    .build(),
                            MQPMO_NONE);
        }
        for (int member = 1; member <= 3; member++) {
            assertThat(group.mqsc(member, "DISPLAY QLOCAL(ORDERS)"))
                    .contains("CURDEPTH(3)", "QSGDISP(SHARED)", "CFSTRUCT(DEFAULT)");
        }

        Delivery selected = on(3).receiver("ORDERS", "n = 1").receive(0);
        assertThat(selected.message().text()).isEqualTo("from 1");
        assertThat(selected.examined()).isEqualTo(1);
        assertThat(on(1).receiver("ORDERS", null).receive(0).message().text()).isEqualTo("from 3");
        assertThat(on(2).receiver("ORDERS", null).receive(0).message().text()).isEqualTo("from 2");
    }

    @Test
    void aMessageLongerThanAnEntryOfTheLogArrivesWhole() throws Exception {
        group.mqsc(2, "DEFINE QLOCAL(LONG) QSGDISP(SHARED) MAXMSGL(20000000)");
        byte[] body = new byte[15_000_000];
        new Random(1).nextBytes(body);
        int leader = group.leader(1, "DEFAULT");

        on(leader % 3 + 1).put1("LONG", Message.builder().body(body).build(), MQPMO_NONE);

        assertThat(on((leader + 1) % 3 + 1)
                        .open("LONG", MQOO_INPUT_SHARED)
                        .get(GetOptions.DEFAULT)
                        .message()
                        .body())
                .isEqualTo(body);
    }

    @Test
    void aSharedOpenAndCloseNeedNoOtherMember() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(OPENED) QSGDISP(SHARED)");
        int follower = group.leader(1, "DEFAULT") % 3 + 1;
        group.mqsc(follower, "DISPLAY QLOCAL(OPENED)");
        group.partition(follower, true);
        try {
            for (int i = 0; i < 20; i++) {
                try (QueueManager app = group.connect(follower)) {
                    app.open("OPENED", MQOO_INPUT_SHARED | MQOO_OUTPUT).close();
                }
            }
        } finally {
            group.partition(follower, false);
        }
        assertThat(group.values(follower, "DISPLAY QSTATUS(OPENED) ALL", "IPPROCS"))
                .containsExactly("0");
    }

    @Test
    void eachMessageWakesOneConsumerAndTheLongestIdleWhereverItIs() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(JOBS) QSGDISP(SHARED)");
        BlockingQueue<Integer> takers = new LinkedBlockingQueue<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int member = 1; member <= 3; member++) {
            QueueHandle jobs = on(member).open("JOBS", MQOO_INPUT_SHARED);
            int self = member;
            var _ = threads.submit(() -> {
                while (jobs.get(GetOptions.DEFAULT.waiting(MQWI_UNLIMITED)) != null) takers.add(self);
                return null;
            });
        }
        QueueManager sender = on(1);
        List<Integer> order = new ArrayList<>();
        for (int job = 0; job < 12; job++) {
            Eventually.holds(() ->
                    group.values(1, "DISPLAY QSTATUS(JOBS) ALL", "WAITERS").contains("3"));
            sender.put1("JOBS", Message.ofText("job"), MQPMO_NONE);
            order.add(takers.take());
        }
        threads.shutdownNow();

        for (int from = 0; from + 3 <= order.size(); from++)
            assertThat(order.subList(from, from + 3)).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(group.values(2, "DISPLAY QSTATUS(JOBS) ALL", "WAKEUPS")).containsExactly("12");
    }

    @Test
    void aRefusalAtOneSiteBacksOutAUnitOfWorkAtAll() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(SOURCE) QSGDISP(SHARED)");
        group.mqsc(2, "DEFINE QLOCAL(FULL) MAXDEPTH(0)");
        QueueManager app = on(2);
        app.put1("SOURCE", Message.ofText("stays"), MQPMO_NONE);
        Receiver source = app.receiver("SOURCE", null);
        app.put1("FULL", source.receive(0).message(), MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);

        assertThatThrownBy(app::commit).hasMessageStartingWith("2003").hasMessageContaining("2053");

        assertThat(source.receive(0).backoutCount()).isEqualTo(1);
    }

    @Test
    void exclusiveInputHoldsAcrossTheGroup() throws Exception {
        group.mqsc(3, "DEFINE QLOCAL(ALONE) QSGDISP(SHARED) NOSHARE");
        Receiver first = on(1).receiver("ALONE", null);

        assertThatThrownBy(() -> on(2).receiver("ALONE", null)).hasMessageStartingWith("2042");

        first.close();
        assertThat(on(2).receiver("ALONE", null).receive(0)).isNull();
    }

    @Test
    void aHandleThatHasNotBeenUsedStillCountsWhereverItIs() throws Exception {
        for (int member = 1; member <= 3; member++) {
            String queue = "UNUSED" + member;
            int other = member % 3 + 1;
            group.mqsc(1, "DEFINE QLOCAL(" + queue + ") QSGDISP(SHARED)");
            QueueManager holder = on(member);
            QueueHandle unused = holder.open(queue, MQOO_INPUT_SHARED);
            assertThat(on(other)
                            .command("DELETE QLOCAL(" + queue + ") QSGDISP(SHARED)")
                            .text())
                    .contains("2042");
            unused.close();
            holder.commit();
            unused = on(member).open(queue, MQOO_INPUT_SHARED);
            assertThatThrownBy(() -> on(other).open(queue, MQOO_INPUT_EXCLUSIVE))
                    .hasMessageStartingWith("2042");
            assertThat(group.values(other, "DISPLAY QSTATUS(" + queue + ") ALL", "IPPROCS"))
                    .containsExactly("1");
            unused.close();

            on(other).open(queue, MQOO_INPUT_EXCLUSIVE);
            for (int anywhere : List.of(1, 2, 3))
                assertThatThrownBy(() -> on(anywhere).open(queue, MQOO_INPUT_SHARED))
                        .hasMessageStartingWith("2042");
        }
    }

    @Test
    void theLimitsOfTheClientsOwnMemberHoldOnASharedQueue() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(LIMITED) QSGDISP(SHARED)");
        int follower = group.leader(1, "DEFAULT") % 3 + 1;
        QueueManager app = on(follower);
        app.put1("LIMITED", Message.ofText("one"), MQPMO_SYNCPOINT);
        group.mqsc(follower, "ALTER QMGR MAXUMSGS(1)");
        try {
            assertThatThrownBy(() -> app.put1("LIMITED", Message.ofText("two"), MQPMO_SYNCPOINT))
                    .hasMessageStartingWith("2024");
        } finally {
            group.mqsc(follower, "ALTER QMGR MAXUMSGS(10000)");
        }
    }

    @Test
    void everyMemberAcceptsTheGroupsToken() throws Exception {
        String token = GroupKey.token(group.key);
        for (int member = 1; member <= 3; member++) {
            try (QueueManager app = QueueManager.connect(group.url(member).replace("://", "://admin:" + token + "@"))) {
                assertThat(app.name()).isEqualTo("QM" + member);
            }
        }
    }

    @Test
    void aSharedQueueIsAlteredClearedAndDeletedFromAnyMember() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(PASSING) QSGDISP(SHARED)");
        try (QueueManager app = group.connect(2)) {
            app.put1("PASSING", Message.ofText("a"), MQPMO_NONE);
            assertThat(app.command("DEFINE QLOCAL(PASSING)").text()).contains("already");
            assertThat(app.command("ALTER QLOCAL(PASSING) QSGDISP(QMGR)").text())
                    .contains("cannot change");
            assertThat(app.command("DEFINE QLOCAL(LOST) QSGDISP(SHARED) CFSTRUCT(DEFALT)")
                            .text())
                    .contains("did you mean DEFAULT?");
        }
        group.mqsc(3, "ALTER QLOCAL(PASSING) PUT(DISABLED)");
        try (QueueManager app = group.connect(1)) {
            assertThatThrownBy(() -> app.put1("PASSING", Message.ofText("b"), MQPMO_NONE))
                    .hasMessageStartingWith("2051");
        }
        group.mqsc(2, "CLEAR QLOCAL(PASSING)");
        group.mqsc(3, "DELETE QLOCAL(PASSING)");

        assertThatThrownBy(() -> on(3).open("PASSING", MQOO_OUTPUT)).hasMessageStartingWith("2085");
    }

    /** In a group a put1 makes calls of its own, and the client's background thread writes between them. */
    @Test
    void manyPut1sInARowAllArrive() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(MANY) QSGDISP(SHARED)");
        QueueManager app = on(group.leader(1, "DEFAULT"));
        for (int n = 0; n < 3000; n++) app.put1("MANY", Message.ofText("job"), MQPMO_SYNCPOINT);
        app.commit();

        assertThat(group.values(2, "DISPLAY QLOCAL(MANY) CURDEPTH", "CURDEPTH")).containsExactly("3000");
    }

    @Test
    void leadersSpreadOverTheMembers() throws Exception {
        group.mqsc(1, "DEFINE CFSTRUCT(TWO)");
        group.mqsc(1, "DEFINE CFSTRUCT(THREE)");

        Eventually.holds(
                () -> Set.copyOf(group.values(2, "DISPLAY GROUP", "LEADS")).equals(Set.of("1")));
    }

    @Test
    void aHandleWhoseUnansweredOpenFailedTriesAgainAtItsNextUse() throws Exception {
        group.mqsc(1, "DEFINE QLOCAL(RETRIED) QSGDISP(SHARED)");
        QueueManager app = on(1);
        QueueHandle first = app.open("RETRIED", MQOO_OUTPUT);
        group.mqsc(1, "ALTER QMGR MAXHANDS(1)");
        try {
            QueueHandle second = app.open("RETRIED", MQOO_OUTPUT);
            assertThatThrownBy(() -> second.put(Message.ofText("refused"))).hasMessageStartingWith("2017");
            first.close();
            second.put(Message.ofText("accepted"));
        } finally {
            group.mqsc(1, "ALTER QMGR MAXHANDS(100000)");
        }
        assertThat(group.values(2, "DISPLAY QLOCAL(RETRIED) CURDEPTH", "CURDEPTH"))
                .containsExactly("1");
    }

    private QueueManager on(int member) throws MqException {
        QueueManager app = group.connect(member);
        apps.add(app);
        return app;
    }
}
