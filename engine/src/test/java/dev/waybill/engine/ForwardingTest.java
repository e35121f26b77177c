package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQFB_COA;
import static dev.waybill.protocol.Mqi.MQFB_COD;
import static dev.waybill.protocol.Mqi.MQFB_EXPIRATION;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQMT_REPORT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQRO_COA;
import static dev.waybill.protocol.Mqi.MQRO_COD_WITH_DATA;
import static dev.waybill.protocol.Mqi.MQRO_DISCARD_MSG;
import static dev.waybill.protocol.Mqi.MQRO_EXCEPTION;
import static dev.waybill.protocol.Mqi.MQRO_EXPIRATION_WITH_FULL_DATA;
import static dev.waybill.protocol.Mqi.MQRO_PASS_CORREL_ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Poison messages, reports and dead letters. */
class ForwardingTest {
    private static final String DEAD = "SYSTEM.DEAD.LETTER.QUEUE";

    private final Rig rig = new Rig();
    private App app = rig.connect();

    @BeforeEach
    void define() {
        rig.define("Q", "BOTHRESH", "2", "BOQNAME", "BACK");
        rig.define("REPLY");
    }

    @ParameterizedTest
    @CsvSource({"false, PERSISTENT", "true, PERSISTENT", "false, NOT_PERSISTENT", "true, NOT_PERSISTENT"})
    void theBackoutThatReachesTheThresholdMovesTheMessageBeforeItIsAnswered(boolean onDisk, Persistence persistence) {
        rig.onDisk = position -> onDisk;
        rig.define("BACK");
        app.put(
                "Q",
                Message.builder()
                        .persistence(persistence)
                        .text("poison ".repeat(100))
                        .build());
        app.put("Q", Message.ofText("next"));
        int handle = app.open("Q");
        backOut(handle);
        assertThat(app.get(handle, MQGMO_SYNCPOINT).delivery().backoutCount()).isEqualTo(1);

        App.Call backout = app.send(app.verbs::backout);
        while (backout.outcome == null) {
            rig.readOne();
            rig.syncOne();
        }

        assertThat(rig.connect().browse("BACK")).containsExactly("poison ".repeat(100));
        assertThat(app.browse("Q")).containsExactly("next");
    }

    @Test
    void aCrashInTheMoveLeavesTheMessageOnOneQueue() {
        rig.define("BACK");
        app.putAndCommit("Q", "poison");
        int handle = app.open("Q");
        backOut(handle);
        app.get(handle, MQGMO_SYNCPOINT);
        app.send(app.verbs::backout);
        rig.crashAndRestart();
        app = rig.connect();
        assertThat(app.browse("BACK")).isEmpty();

        app.get(app.open("Q"), MQGMO_SYNCPOINT);
        app.vanish();
        rig.crashAndRestart();

        assertThat(rig.connect().browse("BACK")).containsExactly("poison");
        assertThat(rig.storedMessages()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"'', Q, 2362", "Q, Q, 2362", "FULL, FULL, 2053", "MISSING, MISSING, 2085"})
    void whatNoBackoutQueueTakesIsDeadLetteredWithItsReason(String backoutQueue, String destination, int reason) {
        rig.define("FULL", "MAXDEPTH", "0");
        rig.define("Q", "BOTHRESH", "1", "BOQNAME", backoutQueue);
        app.put("Q", Message.builder().text("poison").property("n", 7).build());
        backOut(app.open("Q"));

        Message dead = app.browse(DEAD, "n = 7").get(0).message();
        DeadLetterHeader header = DeadLetterHeader.read(dead);
        assertThat(List.of(header.destQName(), header.reason(), header.format(), header.putDate()))
                .containsExactly(destination, reason, "MQSTR", "19700101");
        assertThat(header.removeFrom(dead).text()).isEqualTo("poison");
        assertThat(rig.storedMessages()).isEqualTo(1);
    }

    @Test
    void withNoDeadLetterQueueTheMessageWaitsThroughARestartUntilThereIsOne() {
        rig.alterQueueManager("DEADQ", "");
        rig.define("Q", "BOTHRESH", "1", "BOQNAME", "");
        app.putAndCommit("Q", "poison");
        backOut(app.open("Q"));
        rig.pass(30_000);
        rig.crashAndRestart();
        assertThat(rig.status("SYSTEM.PENDING.DATA.QUEUE").depth()).isEqualTo(1);

        rig.alterQueueManager("DEADQ", DEAD);
        rig.pass(11_000);
        rig.pass(1000);

        assertThat(rig.connect().browse(DEAD)).singleElement().asString().endsWith("poison");
        assertThat(rig.storedMessages()).isEqualTo(1);
    }

    @Test
    void aBackoutQueueMayBeAnAlias() {
        rig.define(ObjectType.QALIAS, "BACK", "TARGET", "REPLY");
        app.putAndCommit("Q", "poison");
        int handle = app.open("Q");
        backOut(handle);
        backOut(handle);

        assertThat(app.browse("REPLY")).containsExactly("poison");
    }

    @Test
    void confirmationsAppearOnlyWhenThePutAndTheGetCommit() {
        Message sent = asking(MQRO_COA | MQRO_COD_WITH_DATA).build();
        int replies = app.open("REPLY");
        app.put("Q", sent, MQPMO_SYNCPOINT);
        assertThat(rig.connect().browse("REPLY")).isEmpty();
        app.commit();
        Message arrival = app.get(replies).delivery().message();
        int handle = app.open("Q");
        backOut(handle);
        assertThat(app.drain(replies)).isEmpty();
        app.get(handle);
        Message delivery = app.get(replies).delivery().message();

        assertThat(List.of(
                        arrival.get(Field.FEEDBACK),
                        arrival.bodyLength(),
                        delivery.get(Field.FEEDBACK),
                        delivery.bodyLength()))
                .containsExactly(MQFB_COA, 0, MQFB_COD, 100);
        assertThat(delivery.get(Field.MSG_TYPE)).isEqualTo(MQMT_REPORT);
        assertThat(delivery.correlId()).isEqualTo(sent.msgId());
        assertThat(delivery.msgId()).isNotEqualTo(sent.msgId());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExpiryIsReportedWithAllItsDataThoughNobodyGets(boolean onDisk) {
        rig.onDisk = position -> onDisk;
        app.put(
                "Q",
                asking(MQRO_EXPIRATION_WITH_FULL_DATA | MQRO_PASS_CORREL_ID)
                        .correlationText("mine")
                        .lifetimeMillis(100)
                        .build());
        app.put("Q", Message.builder().lifetimeMillis(100).build());
        rig.pass(100);

        Message report = app.get(app.open("REPLY")).delivery().message();
        assertThat(List.of(report.get(Field.FEEDBACK), report.bodyLength(), report.correlationText()))
                .containsExactly(MQFB_EXPIRATION, 1000, "mine");
        assertThat(rig.storedMessages()).isZero();
    }

    @Test
    void aPoisonMessageCanAskToBeReportedAndDiscarded() {
        rig.define("Q", "BOTHRESH", "1", "BOQNAME", "");
        app.put("Q", asking(MQRO_EXCEPTION | MQRO_DISCARD_MSG).build());
        backOut(app.open("Q"));

        assertThat(app.get(app.open("REPLY")).delivery().message().get(Field.FEEDBACK))
                .isEqualTo(2362);
        assertThat(rig.storedMessages()).isZero();
    }

    @Test
    void aMessageThatAsksForReportsMustSayWhereTheyGo() {
        assertThat(app.put("Q", Message.builder().report(MQRO_COA).build()).reason())
                .isEqualTo(Reason.MISSING_REPLY_TO_Q);
    }

    private void backOut(int handle) {
        app.get(handle, MQGMO_SYNCPOINT);
        app.backout();
    }

    private static MessageBuilder asking(int reports) {
        return Message.builder()
                .msgId(new byte[] {9})
                .report(reports)
                .set(Field.REPLY_TO_Q, "REPLY")
                .body(new byte[1000]);
    }
}
