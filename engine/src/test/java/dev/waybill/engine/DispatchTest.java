package dev.waybill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DispatchTest {
    private final Rig rig = new Rig();
    private final App sender = rig.connect();
    private final App app = rig.connect();

    @BeforeEach
    void define() {
        rig.define("Q");
    }

    @Test
    void oneMessageWakesOnlyTheLongestIdleWaiter() {
        List<App.Call> waiting =
                IntStream.range(0, 3).mapToObj(i -> app.await(app.open("Q"))).toList();

        sender.putAndCommit("Q", "job");

        assertThat(waiting).extracting(App.Call::texts).containsExactly(List.of("job"), List.of(), List.of());
        assertThat(rig.status("Q").wakeUps()).isEqualTo(1);
    }

    @Test
    void aMessageFindsItsWaiterAmongAThousandWithoutTryingTheOthers() {
        List<App.Call> waiting = IntStream.range(0, 1000)
                .mapToObj(i -> app.await(app.select(
                        "Q", i % 2 == 0 ? "kind = 'job' AND n = " + i : "n BETWEEN " + i + " AND " + i + ".5")))
                .toList();
        assertThat(rig.engine.nanosUntilDue()).as("nothing polls").isGreaterThan(60_000_000_000L);

        sender.put(
                "Q",
                Message.builder()
                        .text("even")
                        .property("kind", "job")
                        .property("n", 700)
                        .build());
        sender.put("Q", Message.builder().text("odd").property("n", 901.25).build());

        assertThat(waiting.get(700).text()).isEqualTo("even");
        assertThat(waiting.get(901).text()).isEqualTo("odd");
        assertThat(rig.status("Q").examined()).isLessThan(10);
    }

    @Test
    void aWaitEndsAtItsTimeAndNotBefore() {
        App.Call waiting = app.get(app.open("Q"), GetOptions.DEFAULT.waiting(100));

        rig.pass(99);
        assertThat(waiting.outcome).isNull();
        rig.pass(1);
        assertThat(waiting.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
    }

    @Test
    void oneCommitSpreadsOverIdleConsumersBeforeAnyReadsAhead() {
        List<App.Call> streams = IntStream.range(0, 3)
                .mapToObj(i -> app.borrow(app.open("Q"), 100))
                .toList();

        sender.putAndCommit("Q", "a", "b", "c");

        assertThat(streams).extracting(App.Call::text).containsExactly("a", "b", "c");
    }

    @Test
    void anIdleConsumerIsPreferredToOneThatOnlyHasRoom() {
        App.Call busy = app.borrow(app.open("Q"), 100);
        sender.putAndCommit("Q", "a");
        App.Call idle = app.await(app.open("Q"));

        sender.putAndCommit("Q", "b");
        sender.putAndCommit("Q", "c");

        assertThat(busy.texts()).containsExactly("a", "c");
        assertThat(idle.text()).isEqualTo("b");
    }

    @Test
    void readAheadKeepsToItsWindowAndWhatIsGivenBackIsAsNew() {
        sender.putAndCommit("Q", "a", "b", "c", "d");
        int handle = app.open("Q");
        App.Call stream = app.borrow(handle, 2);
        assertThat(stream.texts()).containsExactly("a", "b");
        app.take(handle, 1, 2, false);
        assertThat(stream.texts()).containsExactly("a", "b", "c");
        assertThat(rig.status("Q").depth()).isEqualTo(3);

        app.giveBack(handle);

        assertThat(sender.browse("Q")).containsExactly("b", "c", "d");
        assertThat(sender.browse("Q", "")).noneMatch(got -> got.redelivered() || got.backoutCount() > 0);
    }

    @Test
    void aGetIsNotToldNoMessageWhileOneLiesInAnothersReadAhead() {
        sender.putAndCommit("Q", "a", "b");
        int handle = app.open("Q");
        App.Call stream = app.borrow(handle, 10);

        App.Call noWait = sender.get(sender.open("Q"));
        assertThat(stream.recalled).isTrue();
        assertThat(noWait.outcome).isNull();
        app.take(handle, 1, 10, false);
        app.giveBack(handle);

        assertThat(noWait.text()).isEqualTo("b");
    }

    @Test
    void aClientThatIgnoresARecallHoldsNobodyUpForLong() {
        sender.putAndCommit("Q", "a");
        app.borrow(app.open("Q"), 10);
        App.Call noWait = sender.get(sender.open("Q"));

        rig.pass(250);

        assertThat(noWait.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
    }

    @Test
    void aLostClientsOldestLoanCountsAsABackoutAndTheRestAreFlagged() {
        sender.putAndCommit("Q", "a", "b", "c");
        app.borrow(app.open("Q"), 2);

        app.vanish();

        assertThat(sender.browse("Q", ""))
                .extracting(got -> got.redelivered() + "/" + got.backoutCount())
                .containsExactly("true/1", "true/0", "false/0");
    }

    @Test
    void aLargeReturnIsFoundAgainByEverySelectorThatHadPassedIt() {
        for (int n = 0; n < 200; n++)
            sender.put(
                    "Q",
                    Message.builder()
                            .text("m" + n)
                            .property("n", n)
                            .priority(n % 3)
                            .build());
        int hoarder = app.open("Q");
        app.borrow(hoarder, 200);
        app.take(hoarder, 200, 1, false);
        for (int n = 0; n < 100; n++)
            sender.put("Q", Message.builder().property("n", n).priority(n % 3).build());
        app.giveBack(hoarder);
        List<Integer> handles = IntStream.range(0, 100)
                .mapToObj(n -> sender.select("Q", "n + 0 = " + n))
                .toList();
        handles.forEach(handle -> sender.get(handle, Mqi.MQGMO_SYNCPOINT));

        app.backout();

        assertThat(handles.stream().map(handle -> sender.get(handle).text()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 100).mapToObj(n -> "m" + n).toList());
    }

    @Test
    void readAheadStopsAtMaxUmsgs() {
        sender.putAndCommit("Q", "a", "b", "c");
        rig.alterQueueManager("MAXUMSGS", "2");
        int handle = app.open("Q");
        App.Call stream = app.borrow(handle, 10);

        app.take(handle, 2, 10, true);

        assertThat(stream.texts()).containsExactly("a", "b");
        assertThat(stream.recalled).isTrue();
        app.giveBack(handle);
        assertThat(app.borrow(handle, 10).reason()).isEqualTo(Reason.SYNCPOINT_LIMIT_REACHED);
    }

    @Test
    void messagesGivenBackBeforeTheyWereReadFromDiskKeepTheirPlacesAndStayIndexed() {
        rig.onDisk = position -> true;
        for (int n = 0; n < 3; n++)
            sender.put("Q", Message.builder().text("m" + n).property("n", n).build());
        assertThat(sender.browse("Q", "n = 1")).hasSize(1);
        int handle = app.open("Q");

        app.send(call -> app.verbs.borrow(call, handle, 0, 2));
        app.send(call -> app.verbs.giveBack(handle));

        assertThat(app.get(handle).text()).isEqualTo("m0");
        assertThat(app.get(app.select("Q", "n = 1")).text()).isEqualTo("m1");
    }
}
