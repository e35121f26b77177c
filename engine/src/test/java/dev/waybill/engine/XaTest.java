package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Operation.Xa.Step;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XaTest {
    private Rig rig;
    private App app;

    @BeforeEach
    void define() {
        rig = new Rig();
        rig.define("IN");
        rig.define("OUT");
        app = rig.connect();
        app.putAndCommit("IN", "job");
    }

    @ParameterizedTest
    @CsvSource({"COMMIT, false", "COMMIT, true", "ROLLBACK, false", "ROLLBACK, true"})
    void aPreparedBranchOutlivesItsClientAndACrashWithItsMessagesLocked(Step end, boolean checkpointed) {
        prepareAMove();
        app.vanish();
        if (checkpointed) rig.checkpoint();
        restart();
        assertThat(app.browse("IN")).isEmpty();
        assertThat(app.browse("OUT")).isEmpty();
        assertThat(recover()).containsOnly(entry("x", "PREPARED"));

        assertThat(app.xa(end, "x")).isEqualTo(Reason.NONE);

        restart();
        assertThat(app.browse(end == Step.COMMIT ? "OUT" : "IN")).containsExactly("job");
        assertThat(rig.storedMessages()).isEqualTo(1);
        assertThat(app.xa(end, "x")).isEqualTo(Reason.XAER_NOTA);
    }

    @Property(tries = 200, seed = "5")
    void aCrashBetweenAnyTwoRecordsLeavesTheBranchWholeAndItsStateTrue(@ForAll long seed) {
        define();
        Random random = new Random(seed);
        move("x");
        Step end = List.of(Step.COMMIT, Step.ROLLBACK, Step.FORCE_COMMIT, Step.FORCE_ROLLBACK)
                .get(random.nextInt(4));
        app.send(call -> app.verbs.operate(call, 0, new Xa(Step.PREPARE, "x", 0)));
        app.send(call -> app.verbs.operate(call, 0, new Xa(end, "x", 0)));
        for (int records = random.nextInt(5); records > 0; records--) {
            rig.syncOne();
            if (random.nextBoolean()) rig.checkpoint();
        }
        restart();

        String state = recover().getOrDefault("x", "");
        if (state.equals("PREPARED")) app.xa(Step.COMMIT, "x");
        assertThat(app.browse("IN").size() + app.browse("OUT").size()).isEqualTo(1);
        if (!state.isEmpty())
            assertThat(app.browse(state.equals("FORCED_ROLLBACK") ? "IN" : "OUT"))
                    .hasSize(1);
    }

    @Test
    void anOperatorsDecisionIsReportedUntilItIsForgotten() {
        prepareAMove();
        assertThat(app.xa(Step.FORGET, "x")).isEqualTo(Reason.XAER_PROTO);
        app.xa(Step.FORCE_ROLLBACK, "x");
        restart();

        assertThat(app.browse("IN")).containsExactly("job");
        assertThat(app.xa(Step.COMMIT, "x")).isEqualTo(Reason.XA_HEURRB);
        assertThat(recover()).containsOnly(entry("x", "FORCED_ROLLBACK"));
        assertThat(app.xa(Step.FORGET, "x")).isEqualTo(Reason.NONE);
        assertThat(recover()).isEmpty();
    }

    @Test
    void branchesInterleaveAndAnyConversationCanJoinOrCompleteOne() {
        App other = rig.connect();
        work(app, Step.START, "x", "x1", Step.SUSPEND);
        work(app, Step.START, "y", "y1", Step.END);
        work(other, Step.JOIN, "x", "x2", Step.END);
        assertThat(other.xa(Step.PREPARE, "x")).isEqualTo(Reason.XAER_PROTO);
        work(app, Step.RESUME, "x", "x3", Step.END);
        other.put("OUT", Message.ofText("local"), MQPMO_SYNCPOINT);

        assertThat(other.xa(Step.COMMIT_ONE_PHASE, "x")).isEqualTo(Reason.NONE);
        assertThat(app.xa(Step.ROLLBACK, "y")).isEqualTo(Reason.NONE);

        assertThat(app.browse("OUT")).containsExactly("x1", "x2", "x3");
        other.commit();
        assertThat(app.browse("OUT")).endsWith("local");
    }

    @Test
    void aPrepareFromElsewhereWaitsASecondForAnEndThatHasNoAnswer() {
        App other = rig.connect();
        app.xa(Step.START, "x");
        app.put("OUT", Message.ofText("x1"), MQPMO_SYNCPOINT);
        App.Call early = other.operate(new Operation.Xa(Step.PREPARE, "x", 0));
        rig.pass(1000);
        assertThat(early.reason()).isEqualTo(Reason.XAER_PROTO);

        App.Call prepare = other.operate(new Operation.Xa(Step.PREPARE, "x", 0));
        app.verbs.operate(Verbs.NO_ANSWER, 0, new Operation.Xa(Step.END, "x", 0));
        rig.settle();
        assertThat(prepare.reason()).isEqualTo(Reason.NONE);
        assertThat(other.xa(Step.COMMIT, "x")).isEqualTo(Reason.NONE);
        assertThat(app.browse("OUT")).containsExactly("x1");
    }

    @Test
    void eachMisuseHasItsCode() {
        assertThat(app.xa(Step.JOIN, "x")).isEqualTo(Reason.XAER_NOTA);
        app.xa(Step.START, "x");
        assertThat(rig.connect().xa(Step.START, "x")).isEqualTo(Reason.XAER_DUPID);
        assertThat(rig.connect().xa(Step.END, "x")).isEqualTo(Reason.XAER_PROTO);
        assertThat(app.xa(Step.PREPARE, "x")).isEqualTo(Reason.XAER_PROTO);
        app.xa(Step.END, "x");
        assertThat(app.xa(Step.RESUME, "x")).isEqualTo(Reason.XAER_PROTO);
        assertThat(app.xa(Step.COMMIT, "x")).isEqualTo(Reason.XAER_PROTO);
        assertThat(app.xa(Step.PREPARE, "x")).isEqualTo(Reason.XA_RDONLY);
        prepareAMove();
        assertThat(app.xa(Step.START, "x")).isEqualTo(Reason.XAER_DUPID);
        assertThat(app.xa(Step.COMMIT_ONE_PHASE, "x")).isEqualTo(Reason.XAER_PROTO);
    }

    @Test
    void aTimeoutFreesTheMessagesAtOnceButNeverEndsAPreparedBranch() {
        app.operate(new Xa(Step.START, "x", 5));
        app.get(app.open("IN"), MQGMO_SYNCPOINT);
        rig.pass(5000);
        assertThat(rig.connect().browse("IN")).containsExactly("job");
        app.put("OUT", Message.ofText("late"), MQPMO_SYNCPOINT);
        assertThat(app.xa(Step.END, "x")).isEqualTo(Reason.XA_RBTIMEOUT);
        assertThat(app.xa(Step.COMMIT_ONE_PHASE, "x")).isEqualTo(Reason.XA_RBTIMEOUT);
        assertThat(rig.status("OUT").depth()).isZero();

        app.operate(new Xa(Step.START, "y", 5));
        app.put("OUT", Message.ofText("in time"), MQPMO_SYNCPOINT);
        app.xa(Step.END, "y");
        app.xa(Step.PREPARE, "y");
        rig.pass(60_000);
        assertThat(app.xa(Step.COMMIT, "y")).isEqualTo(Reason.NONE);
    }

    @Test
    void aLostPartAFailureOrARefusedPutDoomsTheWholeBranch() {
        App other = rig.connect();
        work(app, Step.START, "lost", "a", Step.END);
        work(other, Step.JOIN, "lost", "b", Step.END);
        other.vanish();
        work(app, Step.START, "failed", "c", Step.FAIL);
        app.xa(Step.START, "refused");
        app.verbs.put1(Verbs.NO_ANSWER, "NOWHERE", MQPMO_SYNCPOINT, Message.ofText("d"));
        app.xa(Step.END, "refused");

        assertThat(Stream.of("lost", "failed", "refused").map(xid -> app.xa(Step.PREPARE, xid)))
                .containsOnly(Reason.BACKED_OUT);
        assertThat(rig.status("OUT").depth()).isZero();
        assertThat(rig.engine.shelf).isEmpty();
    }

    private void work(App worker, Step start, String xid, String text, Step end) {
        assertThat(worker.xa(start, xid)).isEqualTo(Reason.NONE);
        worker.put("OUT", Message.ofText(text), MQPMO_SYNCPOINT);
        assertThat(worker.xa(end, xid)).isEqualTo(Reason.NONE);
    }

    private void move(String xid) {
        app.xa(Step.START, xid);
        int handle = app.open("IN");
        app.put("OUT", Message.ofText(app.get(handle, MQGMO_SYNCPOINT).text()), MQPMO_SYNCPOINT);
        app.close(handle);
        app.xa(Step.END, xid);
    }

    private void prepareAMove() {
        move("x");
        assertThat(app.xa(Step.PREPARE, "x")).isEqualTo(Reason.NONE);
    }

    private Map<String, String> recover() {
        return app.operate(new Xa(Step.RECOVER, "", 0)).values;
    }

    private void restart() {
        rig.crashAndRestart();
        app = rig.connect();
    }
}
