package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.DeleteQueue;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.OpenModel;
import dev.waybill.protocol.Operation.SetAttributes;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Aliases, models and dynamic queues. */
class NameResolutionTest {
    private static final Message PASSING = Message.builder()
            .text("reply")
            .persistence(Persistence.NOT_PERSISTENT)
            .build();

    private final Rig rig = new Rig();
    private final App app = rig.connect();

    @BeforeEach
    void define() {
        rig.define("Q");
        rig.define(ObjectType.QALIAS, "A", "TARGET", "Q", "DEFPRTY", "5", "DEFPSIST", "NO");
        rig.define(ObjectType.QMODEL, "TEMP");
        rig.define(ObjectType.QMODEL, "PERM", "DEFTYPE", "PERMDYN", "MAXDEPTH", "9");
    }

    @Test
    void anAliasGivesItsOwnDefaultsAndItsOwnInhibitsEvenToOpenHandles() {
        int handle = app.open("A");
        app.call(call -> app.verbs.put(call, handle, 0, Message.ofText("a")));
        Message got = app.get(handle).delivery().message();
        assertThat(List.of(got.priority(), got.isPersistent())).containsExactly(5, false);
        App.Call waiting = app.await(handle);

        rig.define(ObjectType.QALIAS, "A", "GET", "DISABLED", "PUT", "DISABLED");

        assertThat(waiting.reason()).isEqualTo(Reason.GET_INHIBITED);
        app.verbs.put(Verbs.NO_ANSWER, handle, MQPMO_SYNCPOINT, Message.ofText("b"));
        assertThat(app.commit().outcome.toString()).startsWith("2003").contains("2051");
        assertThat(app.put("Q", Message.ofText("c")).reason()).isEqualTo(Reason.NONE);
        rig.define(ObjectType.QALIAS, "A", "TARGET", "OTHER");
        assertThat(app.get(handle).reason()).isEqualTo(Reason.OBJECT_CHANGED);
    }

    @ParameterizedTest
    @CsvSource({
        "'', UNKNOWN_ALIAS_BASE_Q",
        "MISSING, UNKNOWN_ALIAS_BASE_Q",
        "A, ALIAS_BASE_Q_TYPE_ERROR",
        "TEMP, ALIAS_BASE_Q_TYPE_ERROR"
    })
    void anAliasMustLeadToALocalQueue(String target, Reason reason) {
        rig.define(ObjectType.QALIAS, "B", "TARGET", target);

        assertThat(app.tryOpen("B", MQOO_OUTPUT, "").reason()).isEqualTo(reason);
        assertThat(app.put("B", Message.ofText("a")).reason()).isEqualTo(reason);
    }

    @Test
    void aTemporaryQueueGoesWithItsHandleWhateverOthersAreDoingWithIt() {
        String name = app.tryOpen("TEMP", App.ANY_USE, "").opened.dynamicName();
        assertThat(name).matches("AMQ\\.[0-9A-F]{16}");
        App other = rig.connect();
        int handle = other.open(name);
        assertThat(other.put(
                                name,
                                Message.builder()
                                        .persistence(Persistence.PERSISTENT)
                                        .build())
                        .reason())
                .isEqualTo(Reason.PERSISTENT_NOT_ALLOWED);
        other.put(name, Message.builder().persistence(Persistence.PERSISTENT).build(), Verbs.EVEN_IF_TEMPORARY);
        other.get(handle, MQGMO_SYNCPOINT);
        App putter = rig.connect();
        putter.put(name, PASSING, MQPMO_SYNCPOINT);
        App.Call waiting = other.await(handle);

        app.vanish();

        assertThat(waiting.reason()).isEqualTo(Reason.Q_DELETED);
        assertThat(other.get(handle).reason()).isEqualTo(Reason.Q_DELETED);
        assertThat(List.of(other.backout().outcome, putter.commit().outcome)).containsOnly(Outcome.OK);
        assertThat(other.put(name, PASSING).reason()).isEqualTo(Reason.UNKNOWN_OBJECT_NAME);
        assertThat(rig.storedMessages()).isZero();
    }

    @Test
    void aHandleFollowsATemporaryQueueThatItsOwnerMakesAgain() {
        OpenModel open = new OpenModel("TEMP", "REPLIES", App.ANY_USE, "");
        App other = rig.connect();
        other.verbs.open(Verbs.NO_ANSWER, 100, "REPLIES", MQOO_OUTPUT, "");
        for (int round = 0; round < 2; round++) {
            int own = app.open(open);
            assertThat(other.operate(open).reason()).isEqualTo(Reason.OBJECT_ALREADY_EXISTS);
            other.call(call -> other.verbs.put(call, 100, 0, Message.ofText("reply")));
            assertThat(app.drain(own)).containsExactly("reply");
            app.close(own);
        }
    }

    @Test
    void aPermanentDynamicQueueLastsUntilACloseDeletesIt() {
        app.open(new OpenModel("PERM", "MINE", MQOO_OUTPUT, ""));
        app.putAndCommit("MINE", "kept");
        rig.crashAndRestart();
        App later = rig.connect();
        int handle = later.open("MINE", MQOO_INQUIRE | MQOO_SET, "");
        later.operate(handle, new SetAttributes(Map.of("PUT", "DISABLED")));

        assertThat(later.operate(handle, new Inquire()).values)
                .containsAllEntriesOf(
                        Map.of("DEFTYPE", "PERMDYN", "MAXDEPTH", "9", "CURDEPTH", "1", "PUT", "DISABLED"));
        assertThat(later.operate(handle, new SetAttributes(Map.of("MAXDEPTH", "1")))
                        .reason())
                .isEqualTo(Reason.SELECTOR_ERROR);
        assertThat(later.operate(handle, new DeleteQueue(false)).reason()).isEqualTo(Reason.Q_NOT_EMPTY);
        assertThat(later.operate(later.open("Q"), new DeleteQueue(true)).reason())
                .isEqualTo(Reason.OPTION_NOT_VALID_FOR_TYPE);
        assertThat(later.operate(handle, new DeleteQueue(true)).reason()).isEqualTo(Reason.NONE);
        rig.crashAndRestart();
        assertThat(rig.storedMessages()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "Q, OBJECT_ALREADY_EXISTS",
        "A, OBJECT_ALREADY_EXISTS",
        "a b, DYNAMIC_Q_NAME_ERROR",
        "A*B, DYNAMIC_Q_NAME_ERROR",
        "THIRTY.THREE.CHARACTERS.LONG.STEM*, DYNAMIC_Q_NAME_ERROR"
    })
    void aDynamicNameMustBeValidAndFree(String name, Reason reason) {
        assertThat(app.operate(new OpenModel("TEMP", name, MQOO_OUTPUT, "")).reason())
                .isEqualTo(reason);
    }
}
