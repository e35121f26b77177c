package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_AS_Q_DEF;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_EXCLUSIVE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueueRulesTest {
    private final Rig rig = new Rig();
    private final App app = rig.connect();

    @BeforeEach
    void define() {
        rig.define("Q");
    }

    @Test
    void aFifoQueueIgnoresPriorityButKeepsItOnTheMessage() {
        rig.define("Q", "MSGDLVSQ", "FIFO");
        app.put("Q", Message.builder().text("low").priority(0).build());
        app.put("Q", Message.builder().text("high").priority(9).build());

        assertThat(app.browse("Q")).containsExactly("low", "high");
        assertThat(app.browse("Q", "").get(1).message().priority()).isEqualTo(9);
    }

    @Test
    void aPriorityAboveNineWarnsAndQueuesAsNine() {
        app.put("Q", Message.builder().text("nine").priority(9).build());

        assertThat(app.put("Q", Message.builder().text("twelve").priority(12).build())
                        .reason())
                .isEqualTo(Reason.PRIORITY_EXCEEDS_MAXIMUM);
        assertThat(app.browse("Q")).containsExactly("nine", "twelve");
    }

    @Test
    void theQueueSuppliesPriorityAndPersistence() {
        rig.define("Q", "DEFPRTY", "7", "DEFPSIST", "NO");
        app.putAndCommit("Q", "plain");

        Message got = app.get(app.open("Q")).delivery().message();
        assertThat(got.priority()).isEqualTo(7);
        assertThat(got.persistence()).isEqualTo(Persistence.NOT_PERSISTENT);
        assertThat(got.putTimeMillis()).isEqualTo(rig.nowMillis);
    }

    @Test
    void aBadDescriptorIsRefused() {
        assertThat(app.put("Q", Message.builder().priority(-2).build()).reason())
                .isEqualTo(Reason.PRIORITY_ERROR);
        assertThat(app.put("Q", Message.builder().lifetimeMillis(0).build()).reason())
                .isEqualTo(Reason.EXPIRY_ERROR);
        assertThat(app.put(
                                "Q",
                                Message.builder()
                                        .set(Field.MSG_TYPE, Mqi.MQMT_REQUEST)
                                        .build())
                        .reason())
                .isEqualTo(Reason.MISSING_REPLY_TO_Q);
    }

    @Test
    void uncommittedPutsCountTowardMaxDepthAndABackoutMayPassIt() {
        rig.define("Q", "MAXDEPTH", "1");
        app.put("Q", Message.ofText("first"), MQPMO_SYNCPOINT);
        App other = rig.connect();
        assertThat(other.put("Q", Message.ofText("refused")).reason()).isEqualTo(Reason.Q_FULL);

        app.commit();
        app.get(app.open("Q"), MQGMO_SYNCPOINT);
        other.put("Q", Message.ofText("second"));
        app.backout();

        assertThat(app.browse("Q")).containsExactly("first", "second");
    }

    @Test
    void aMessageOverMaxMsglNamesTheLimit() {
        rig.define("Q", "MAXMSGL", "40000");
        assertThat(app.put("Q", Message.builder().body(new byte[40_000]).build()).outcome)
                .isEqualTo(Outcome.OK);
        assertThat(app.put("Q", Message.builder().body(new byte[40_001]).build())
                        .outcome
                        .toString())
                .startsWith("2030")
                .contains("40001", "of Q is 40000");

        rig.alterQueueManager("MAXMSGL", "32768");
        assertThat(app.put("Q", Message.builder().body(new byte[40_000]).build())
                        .reason())
                .isEqualTo(Reason.MSG_TOO_BIG_FOR_Q_MGR);
    }

    @Test
    void maxUmsgsRefusesTheCallAndLeavesTheUnitOfWorkOpen() {
        rig.alterQueueManager("MAXUMSGS", "2");
        app.putAndCommit("Q", "a", "b");
        int handle = app.open("Q");
        app.get(handle, MQGMO_SYNCPOINT);
        app.put("Q", Message.ofText("c"), MQPMO_SYNCPOINT);

        assertThat(app.get(handle, MQGMO_SYNCPOINT).reason()).isEqualTo(Reason.SYNCPOINT_LIMIT_REACHED);
        assertThat(app.put("Q", Message.ofText("d"), MQPMO_SYNCPOINT).reason())
                .isEqualTo(Reason.SYNCPOINT_LIMIT_REACHED);
        app.commit();
        assertThat(app.browse("Q")).containsExactly("b", "c");
    }

    @Test
    void uncommittedPutsCannotExhaustMemory() {
        Rig small = new Rig(new Capacity(2500, 1 << 20, 1 << 20, 1 << 20, 1 << 30));
        small.define("Q");
        App sender = small.connect();
        for (int i = 0; i < 2; i++)
            sender.put("Q", Message.builder().body(new byte[1000]).build(), MQPMO_SYNCPOINT);

        assertThat(sender.put("Q", Message.builder().body(new byte[1000]).build(), MQPMO_SYNCPOINT)
                        .outcome
                        .toString())
                .startsWith("2024")
                .contains("2500 bytes");
        sender.commit();
        assertThat(sender.put("Q", Message.builder().body(new byte[1000]).build(), MQPMO_SYNCPOINT).outcome)
                .isEqualTo(Outcome.OK);
    }

    @Test
    void depthCannotExhaustMemory() {
        Rig small = new Rig(new Capacity(1 << 20, 1 << 20, 3 * Memory.MESSAGE_BYTES, 1 << 20, 1 << 30));
        small.define("Q");
        App sender = small.connect();
        sender.putAndCommit("Q", "a", "b", "c");

        assertThat(sender.put("Q", Message.ofText("d")).reason()).isEqualTo(Reason.STORAGE_NOT_AVAILABLE);
        sender.get(sender.open("Q"));
        assertThat(sender.put("Q", Message.ofText("d")).outcome).isEqualTo(Outcome.OK);
    }

    @Test
    void messagesGoOnExpiringAfterARestart() {
        app.put("Q", Message.builder().lifetimeMillis(500).build());
        rig.crashAndRestart();

        rig.pass(500);

        assertThat(rig.status("Q").depth()).isZero();
    }

    @Test
    void disablingGetsWakesWaitersAndDisablingPutsRefusesThem() {
        int handle = app.open("Q");
        App.Call waiting = app.await(handle);

        rig.define("Q", "GET", "DISABLED", "PUT", "DISABLED");

        assertThat(waiting.reason()).isEqualTo(Reason.GET_INHIBITED);
        assertThat(app.get(handle, MQGMO_BROWSE_FIRST).reason()).isEqualTo(Reason.GET_INHIBITED);
        assertThat(app.put("Q", Message.ofText("no")).reason()).isEqualTo(Reason.PUT_INHIBITED);
    }

    @Test
    void aFullDiskRefusesPutsAndStillServesGets() {
        app.putAndCommit("Q", "a");
        rig.diskHasRoom = false;

        assertThat(app.put("Q", Message.ofText("b")).reason()).isEqualTo(Reason.Q_SPACE_NOT_AVAILABLE);
        assertThat(app.get(app.open("Q")).text()).isEqualTo("a");
    }

    @Test
    void exclusiveInputKeepsOutOtherInputOnly() {
        int shared = app.open("Q", MQOO_INPUT_SHARED, "");
        assertThat(app.tryOpen("Q", MQOO_INPUT_EXCLUSIVE, "").reason()).isEqualTo(Reason.OBJECT_IN_USE);
        app.close(shared);
        app.open("Q", MQOO_INPUT_EXCLUSIVE, "");

        assertThat(rig.forgotten).containsExactly("Q");
        assertThat(app.tryOpen("Q", MQOO_INPUT_SHARED, "").reason()).isEqualTo(Reason.OBJECT_IN_USE);
        assertThat(app.tryOpen("Q", MQOO_BROWSE | MQOO_OUTPUT, "").outcome).isEqualTo(Outcome.OK);
    }

    @Test
    void noShareAndDefsoptMakeInputExclusive() {
        rig.define("A", "SHARE", "NO");
        rig.define("B", "DEFSOPT", "EXCL");
        app.open("A", MQOO_INPUT_SHARED, "");
        app.open("B", MQOO_INPUT_AS_Q_DEF, "");

        assertThat(app.tryOpen("A", MQOO_INPUT_SHARED, "").reason()).isEqualTo(Reason.OBJECT_IN_USE);
        assertThat(app.tryOpen("B", MQOO_INPUT_SHARED, "").reason()).isEqualTo(Reason.OBJECT_IN_USE);
    }

    @Test
    void aHandleDoesOnlyWhatItWasOpenedFor() {
        int output = app.open("Q", MQOO_OUTPUT, "");
        int browse = app.open("Q", MQOO_BROWSE, "");

        assertThat(app.get(output).reason()).isEqualTo(Reason.NOT_OPEN_FOR_INPUT);
        assertThat(app.get(output, MQGMO_BROWSE_NEXT).reason()).isEqualTo(Reason.NOT_OPEN_FOR_BROWSE);
        assertThat(app.call(call -> app.verbs.put(call, browse, 0, Message.ofText("x")))
                        .reason())
                .isEqualTo(Reason.NOT_OPEN_FOR_OUTPUT);
        assertThat(app.get(browse, MQGMO_BROWSE_NEXT | MQGMO_SYNCPOINT).reason())
                .isEqualTo(Reason.OPTIONS_ERROR);
        assertThat(app.get(999).reason()).isEqualTo(Reason.HOBJ_ERROR);
        assertThat(app.tryOpen("Q", 0, "").reason()).isEqualTo(Reason.OPTIONS_ERROR);
    }

    @Test
    void aBrowseCursorIsLiveAndMissesOnlyWhatLandsBehindIt() {
        int handle = app.open("Q");
        app.putAndCommit("Q", "a");
        assertThat(app.get(handle, MQGMO_MSG_UNDER_CURSOR).reason()).isEqualTo(Reason.NO_MSG_UNDER_CURSOR);
        assertThat(app.get(handle, MQGMO_BROWSE_NEXT).text()).isEqualTo("a");
        App.Call next = app.get(handle, GetOptions.of(MQGMO_BROWSE_NEXT).waiting(1000));

        app.put("Q", Message.builder().text("urgent").priority(9).build());
        app.putAndCommit("Q", "b");

        assertThat(next.text()).isEqualTo("b");
        assertThat(app.get(handle, MQGMO_BROWSE_MSG_UNDER_CURSOR).text()).isEqualTo("b");
        assertThat(app.get(handle, MQGMO_MSG_UNDER_CURSOR).text()).isEqualTo("b");
        assertThat(app.get(handle, MQGMO_MSG_UNDER_CURSOR).reason()).isEqualTo(Reason.NO_MSG_UNDER_CURSOR);
        assertThat(app.get(handle, MQGMO_BROWSE_FIRST).text()).isEqualTo("urgent");
    }

    @Test
    void syncpointIfPersistentLeavesOnlyPersistentGetsToBackOut() {
        app.put(
                "Q",
                Message.builder()
                        .text("passing")
                        .persistence(Persistence.NOT_PERSISTENT)
                        .build());
        app.putAndCommit("Q", "lasting");
        int handle = app.open("Q");
        app.get(handle, MQGMO_SYNCPOINT_IF_PERSISTENT);
        app.get(handle, MQGMO_SYNCPOINT_IF_PERSISTENT);

        app.backout();

        assertThat(app.browse("Q")).containsExactly("lasting");
    }

    @Test
    void anExpiredMessageLeavesTheDepthWhereverItLies() {
        app.putAndCommit("Q", "stays");
        app.put("Q", Message.builder().text("goes").lifetimeMillis(500).build());
        rig.pass(200);
        assertThat(app.browse("Q", "").get(1).remainingMillis()).isEqualTo(300);

        rig.pass(300);

        assertThat(rig.status("Q").depth()).isEqualTo(1);
        assertThat(rig.storedMessages()).isEqualTo(1);
    }

    @Test
    void nothingPersistentIsAnsweredOrSeenBeforeItIsSynced() {
        App consumer = rig.connect();
        App.Call waiting = consumer.await(consumer.open("Q"));

        App.Call put = app.send(call -> app.verbs.put1(call, "Q", 0, Message.ofText("a")));

        assertThat(put.outcome).isNull();
        assertThat(waiting.deliveries).isEmpty();
        rig.settle();
        assertThat(put.outcome).isEqualTo(Outcome.OK);
        assertThat(waiting.text()).isEqualTo("a");
    }

    @Test
    void aNonPersistentPutDoesNotOvertakeAnEarlierOneThatIsBeingSynced() {
        int handle = app.open("Q");
        App.Call waiting = app.await(handle);

        app.send(call -> app.verbs.put1(call, "Q", 0, Message.ofText("first")));
        app.put(
                "Q",
                Message.builder()
                        .text("second")
                        .persistence(Persistence.NOT_PERSISTENT)
                        .build());

        assertThat(waiting.text()).isEqualTo("first");
    }

    @Test
    void workWithNothingPersistentSkipsTheLog() {
        rig.define("Q", "DEFPSIST", "NO");
        int records = rig.synced.size();
        app.putAndCommit("Q", "a");
        app.get(app.open("Q"), MQGMO_SYNCPOINT);
        app.backout();

        assertThat(rig.synced).hasSize(records);
    }

    @Test
    void aCrashFlagsWhatMayHaveBeenOutWithoutCountingABackout() {
        rig.define("UNREAD");
        app.putAndCommit("UNREAD", "u");
        app.putAndCommit("Q", "a");
        app.get(app.open("Q"), MQGMO_SYNCPOINT);

        rig.crashAndRestart();
        App after = rig.connect();
        after.putAndCommit("Q", "b");

        assertThat(after.browse("Q", ""))
                .extracting(got -> got.redelivered() + "/" + got.backoutCount())
                .containsExactly("true/0", "false/0");
        assertThat(after.browse("UNREAD", "").get(0).redelivered()).isFalse();
    }

    @Test
    void aQueueIsClearedOrDeletedOnlyWhenNothingUsesIt() {
        Administration admin = rig.engine.administration();
        int handle = app.open("Q");
        assertThat(rig.administer(answer -> admin.clearQueue("Q", answer)).reason())
                .isEqualTo(Reason.OBJECT_IN_USE);
        app.close(handle);
        app.put("Q", Message.ofText("a"), MQPMO_SYNCPOINT);
        assertThat(rig.administer(answer -> admin.deleteQueue("Q", true, answer))
                        .reason())
                .isEqualTo(Reason.OBJECT_IN_USE);
        app.commit();
        assertThat(rig.administer(answer -> admin.deleteQueue("Q", false, answer))
                        .reason())
                .isEqualTo(Reason.Q_NOT_EMPTY);

        assertThat(rig.administer(answer -> admin.deleteQueue("Q", true, answer)))
                .isEqualTo(Outcome.OK);
        rig.define("Q");
        rig.crashAndRestart();

        assertThat(rig.status("Q").depth()).isZero();
        assertThat(rig.storedMessages()).isZero();
    }
}
