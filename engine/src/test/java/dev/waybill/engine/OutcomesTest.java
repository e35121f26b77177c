package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutcomesTest {
    private static final int DOUBTFUL = 1;

    private final Rig rig = new Rig();
    private App app;

    @BeforeEach
    void define() {
        rig.define("Q");
        app = rig.connect();
    }

    @Test
    void aCommitThatIsStillBeingSyncedIsWaitedForAndReported() {
        app.send(call -> app.verbs.put1(call, "Q", 0, Message.ofText("a")));

        assertThat(fate(1)).isEqualTo(Reason.NONE);
        assertThat(app.interrupted).isTrue();
    }

    @Test
    void aSyncedCommitIsKnownAfterACrashAndAnUnsyncedOneIsNot() {
        app.put("Q", Message.ofText("synced"));
        App other = rig.connect();
        other.send(call -> other.verbs.put1(call, "Q", 0, Message.ofText("unsynced")));

        rig.crashAndRestart();

        assertThat(fate(1)).isEqualTo(Reason.NONE);
        app = other;
        assertThat(fate(1)).isEqualTo(Reason.CALL_INTERRUPTED);
        assertThat(rig.connect().browse("Q")).containsExactly("synced");
    }

    @Test
    void aNonPersistentCommitIsKnownForAsLongAsItsMessagesAre() {
        app.put("Q", Message.builder().persistence(Persistence.NOT_PERSISTENT).build());
        assertThat(fate(1)).isEqualTo(Reason.NONE);

        rig.crashAndRestart();

        assertThat(fate(2)).isEqualTo(Reason.CALL_INTERRUPTED);
    }

    @Test
    void aCallThatNeverArrivedCanNeverArriveLater() {
        assertThat(fate(1)).isEqualTo(Reason.BACKED_OUT);

        rig.crashAndRestart();

        assertThat(new App(rig, app.id, 0).verbs).isNull();
    }

    @Test
    void aNewEpochFreesWhatTheOldOneHeld() {
        rig.connect().putAndCommit("Q", "a");
        app.get(app.open("Q"), MQGMO_SYNCPOINT);

        App again = new App(rig, app.id, 1);

        assertThat(again.await(again.open("Q")).delivery().backoutCount()).isEqualTo(1);
    }

    @Test
    void anEndedConversationIsForgottenAtOnceAndALostOneAfterAnHour() {
        App ending = rig.connect();
        ending.putAndCommit("Q", "a");
        app.putAndCommit("Q", "b");
        ending.call(ending.verbs::end);
        app.vanish();
        rig.crashAndRestart();
        assertThat(rig.engine.outcomes.size()).isEqualTo(1);

        rig.pass(Limits.OUTCOME_MILLIS);
        rig.crashAndRestart();

        assertThat(rig.engine.outcomes.size()).isZero();
    }

    @Test
    void aResumedConversationDoesNotPassTheMessagesThatItsLastEpochIsReturning() {
        app.putAndCommit("Q", "first", "second");
        app.get(app.open("Q"), Mqi.MQGMO_SYNCPOINT);

        App again = new App(rig, app.id, 1);
        again.verbs.open(Verbs.NO_ANSWER, 1, "Q", Mqi.MQOO_INPUT_SHARED, "");

        assertThat(again.get(1, Mqi.MQGMO_SYNCPOINT).text()).isEqualTo("first");
    }

    private Reason fate(int epoch) {
        App again = new App(rig, app.id, epoch);
        return again.call(call -> again.verbs.resolve(call, 0, DOUBTFUL, false)).reason();
    }
}
