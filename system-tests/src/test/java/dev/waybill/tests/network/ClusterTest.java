package dev.waybill.tests.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.LocalQueueManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** R1 and R2 are the repositories, and R2 and BACK have the queue, with weights of 1 and 3. */
class ClusterTest extends NetworkFixture {
    private LocalQueueManager r1;
    private LocalQueueManager r2;
    private LocalQueueManager back;
    private LocalQueueManager front;

    @BeforeEach
    void form() throws Exception {
        r1 = start("R1");
        r2 = start("R2");
        back = start("BACK");
        front = start("FRONT");
        join(r1, "R1", 50, r2, "R2");
        join(r2, "R2", 20, r1, "R1");
        join(back, "BACK", 60, r1, "R1");
        join(front, "FRONT", 50, r1, "R1");
        for (LocalQueueManager host : List.of(r2, back)) host.mqsc("DEF QL(APP.Q) CLUSTER(SHOP) DEFBIND(NOTFIXED)");
        for (String host : List.of("R2", "BACK")) awaitShown(front, "DIS QCLUSTER(APP.Q)", "CLUSQMGR(" + host + ")");
        awaitShown(front, "DIS QL(SYSTEM.CLUSTER.TRANSMIT.*)", "TRANSMIT.BACK");
        awaitShown(front, "DIS CLUSQMGR(R2) STATUS", "RUNNING");
    }

    @Test
    void workIsSplitByWeightAndGoesOnWithoutARepositoryOrAnInstance() throws Exception {
        assertSplit(400, 100, 300);
        assertThat(front.mqsc("DIS CLUSQMGR(*) ALL"))
                .contains("CLUSQMGR(R1)", "DEFTYPE(CLUSSDRB)", "DEFTYPE(CLUSSDRA)", "QMTYPE(REPOS)", "CLWLWGHT(60)");

        r1.close();
        back.mqsc("DEF QL(APP.NEW) CLUSTER(SHOP)");
        awaitShown(front, "DIS QCLUSTER(APP.NEW)", "BACK");
        back.close();
        awaitShown(front, "DIS CLUSQMGR(BACK) STATUS", "RETRYING");
        front.restart();
        // Some are queued for it before this run has found it gone.
        assertThat(waybill(front.url(), "x\n".repeat(100), "put", "APP.Q")).isEmpty();
        Eventually.holds(() -> r2.status("APP.Q", "CURDEPTH") == 100);
        put(front, "APP.Q@BACK", Message.ofText("bound"));
        back.resume();
        assertThat(get(back, "APP.Q").text()).isEqualTo("bound");
    }

    @Test
    void suspensionPriorityRankAndBindingChooseTheInstance() throws Exception {
        back.mqsc("SUSPEND QMGR CLUSTER(SHOP)");
        awaitShown(front, "DIS CLUSQMGR(BACK) SUSPEND", "SUSPEND(YES)");
        assertSplit(20, 20, 0);
        back.mqsc("ALTER QL(APP.Q) CLWLRANK(1)");
        awaitShown(front, "DIS QCLUSTER(APP.Q) CLWLRANK", "CLWLRANK(1)");
        assertSplit(20, 0, 20);
        mqsc(back.url(), "RESUME QMGR CLUSTER(SHOP)", "ALTER QL(APP.Q) CLWLRANK(0) CLWLPRTY(2)");
        awaitShown(front, "DIS QCLUSTER(APP.Q) CLWLPRTY", "CLWLPRTY(2)");
        assertSplit(20, 0, 20);
        back.mqsc("ALTER QL(APP.Q) CLWLPRTY(0) DEFPRTY(4)");
        awaitShown(front, "DIS QCLUSTER(APP.Q) DEFPRTY", "DEFPRTY(4)");

        try (QueueManager app = front.connect()) {
            QueueHandle out = app.open("APP.Q", Mqi.MQOO_OUTPUT | Mqi.MQOO_BIND_ON_OPEN);
            for (int i = 0; i < 20; i++) out.put(Message.ofText("x"));
        }
        awaitDepths(0, 20);

        awaitShown(r2, "DIS QCLUSTER(APP.Q) DEFPRTY", "DEFPRTY(4)");
        assertThat(waybill(r2.url(), "x\n".repeat(20), "put", "APP.Q")).isEmpty();
        awaitDepths(20, 0);
        r2.mqsc("ALTER QL(APP.Q) CLWLUSEQ(ANY)");
        try (QueueManager app = r2.connect()) {
            for (int i = 0; i < 20; i++) app.put1("APP.Q", Message.ofText("x"), 0);
        }
        awaitDepths(5, 15);
    }

    @Test
    void aMemberLeavesOrIsRemoved() throws Exception {
        back.mqsc("ALTER CHL(TO.BACK) CHLTYPE(CLUSRCVR) CLUSTER('')");
        awaitShown(front, "DIS CLUSQMGR(BACK)", "2085");
        assertSplit(8, 8, 0);
        r2.close();
        r1.mqsc("RESET CLUSTER(SHOP) ACTION(FORCEREMOVE) QMNAME(R2)");
        awaitShown(front, "DIS QCLUSTER(APP.Q)", "2085");
        assertThat(waybill(front.url(), "x\n", "put", "APP.Q")).contains("2085");
    }

    @Test
    void aMemberThatLeavesWhileNoRepositoryIsUpTellsThemLaterAndThenHangsUp() throws Exception {
        r1.close();
        r2.close();
        back.mqsc("ALTER CHL(TO.BACK) CHLTYPE(CLUSRCVR) CLUSTER('')");

        r1.resume();

        awaitShown(front, "DIS CLUSQMGR(BACK)", "2085");
        try (QueueManager admin = back.connect()) {
            Eventually.holds(
                    () -> !admin.command("DIS CHSTATUS(TO.*)").text().matches("(?s).*(RUNNING|RETRYING|BINDING).*"));
        }
    }

    private static void join(
            LocalQueueManager member, String name, int weight, LocalQueueManager repository, String its) {
        mqsc(
                member.url(),
                "ALTER QMGR REPOS('" + (name.startsWith("R") ? "SHOP" : "") + "')",
                "DEF CHL(TO." + name + ") CHLTYPE(CLUSRCVR) CLUSTER(SHOP) CLWLWGHT(" + weight + ")"
                        + conname(member.port()),
                "DEF CHL(TO." + its + ") CHLTYPE(CLUSSDR) CLUSTER(SHOP)" + conname(repository.port()) + SIGN_IN);
    }

    private void assertSplit(int count, int onR2, int onBack) throws Exception {
        assertThat(waybill(front.url(), "x\n".repeat(count), "put", "APP.Q")).isEmpty();
        awaitDepths(onR2, onBack);
    }

    /** Empties both instances, which must hold so many. */
    private void awaitDepths(long onR2, long onBack) throws Exception {
        Eventually.holds(() -> r2.status("APP.Q", "CURDEPTH") + back.status("APP.Q", "CURDEPTH") == onR2 + onBack);
        assertThat(List.of(r2.status("APP.Q", "CURDEPTH"), back.status("APP.Q", "CURDEPTH")))
                .containsExactly(onR2, onBack);
        for (var host : Map.of(r2, onR2, back, onBack).entrySet()) {
            if (host.getValue() > 0)
                assertThat(waybill(
                                        host.getKey().url(),
                                        "",
                                        "get",
                                        "APP.Q",
                                        "--wait",
                                        "60",
                                        "--count",
                                        host.getValue().toString())
                                .lines())
                        .hasSize(host.getValue().intValue());
        }
    }
}
