package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.OwnClient;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.TriggerMessage;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriggerTest {
    private final Rig rig = new Rig();

    TriggerTest() {
        rig.apply(
                "DEF QL(INIT)\nDEF PROCESS(P) APPLICID('/bin/app') USERDATA('u')\nDEF QL(Q) INITQ(INIT) PROCESS(P) TRIGGER TRIGDATA('d')");
    }

    @Test
    void firstFiresOnceForAnEmptyQueueAndAgainAfterTheInterval() {
        rig.apply("ALTER QMGR TRIGINT(5000)");
        opening("INIT");
        rig.put("Q", 3);
        assertThat(rig.drain("INIT"))
                .extracting(TriggerMessage::read)
                .containsExactly(new TriggerMessage("Q", "P", "d", 6, "/bin/app", "", "u"));
        rig.pass(5000);
        rig.put("Q", 2);
        assertThat(triggers()).isEqualTo(1);
    }

    @Test
    void firstWaitsWhileTheQueueIsOpenAndFiresWhenItIsLeftWithMessages() {
        opening("INIT");
        OwnClient program = opening("Q");
        rig.put("Q", 1);
        assertThat(triggers()).isZero();
        program.end();
        assertThat(triggers()).isEqualTo(1);
    }

    @Test
    void everyFiresForEachMessageOfTheLeastPriority() {
        rig.apply("ALTER QL(Q) TRIGTYPE(EVERY) TRIGMPRI(4)");
        opening("INIT");
        for (int priority : new int[] {3, 4, 9})
            rig.put("Q", rig.agents.newMessage().priority(priority).text("x").build());
        assertThat(triggers()).isEqualTo(2);
    }

    @Test
    void depthUnsetsTheTriggerAndIsSetAgainByTheProgram() {
        rig.apply("ALTER QL(Q) TRIGTYPE(DEPTH) TRIGDPTH(3)");
        opening("INIT");
        rig.put("Q", 2);
        assertThat(triggers()).isZero();
        rig.put("Q", 4);
        assertThat(triggers()).isEqualTo(1);
        assertThat(rig.run("DIS QL(Q) TRIGGER").text()).contains("NOTRIGGER");
        rig.apply("ALTER QL(Q) TRIGGER");
        assertThat(triggers()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"FIRST", "EVERY", "DEPTH"})
    void aTriggerThatWasLostWithItsMonitorFiresForTheNext(String type) {
        rig.apply("ALTER QL(Q) TRIGTYPE(" + type + ")");
        OwnClient monitor = opening("INIT");
        rig.put("Q", 1);
        assertThat(triggers()).isEqualTo(1);
        monitor.end();
        rig.pass(1000);
        opening("INIT");
        assertThat(triggers()).isEqualTo(1);
    }

    @Test
    void depthEventsTakeTurns() {
        rig.apply("ALTER QMGR PERFMEV(ENABLED)\nDEF QL(W) MAXDEPTH(10) QDPHIEV(ENABLED)");
        rig.put("W", 10);
        assertThat(rig.call(Rig.ADMIN, (verbs, call) -> verbs.put1(call, "W", 0, Message.ofText("x")))
                        .outcome()
                        .reason())
                .isEqualTo(Reason.Q_FULL);
        assertThat(rig.drain("W")).hasSize(10);
        List<Message> events = rig.drain("SYSTEM.ADMIN.PERFM.EVENT");
        assertThat(events).extracting(event -> event.property("REASON")).containsExactly(2224, 2053, 2225);
        assertThat(events.get(0).properties()).containsEntry("QUEUE", "W").containsEntry("HIQDEPTH", "8");
        assertThat(ByteBuffer.wrap(events.get(0).body()).getInt(28))
                .as("the reason in the PCF header")
                .isEqualTo(2224);
    }

    @Test
    void aQueueThatIsServedLateAndThenInTimeMakesBothEvents() {
        rig.apply("ALTER QMGR PERFMEV(ENABLED)\nDEF QL(W) QSVCINT(1000) QSVCIEV(HIGH)");
        rig.put("W", 2);
        rig.pass(1001);
        assertThat(rig.drain("W")).hasSize(2);
        assertThat(rig.drain("SYSTEM.ADMIN.PERFM.EVENT"))
                .extracting(event -> event.property("REASON"))
                .containsExactly(2226, 2227);
    }

    @Test
    void aStreamingQueueIsGivenCopiesAndMayRefuseTheOriginal() {
        rig.apply("DEF QL(COPY) MAXDEPTH(2)\nDEF QL(W) STREAMQ(COPY) CAPEXPRY(10)");
        rig.put("W", 3);
        rig.apply("ALTER QL(W) STRMQOS(MUSTDUP)");
        assertThat(rig.call(Rig.ADMIN, (verbs, call) -> verbs.put1(call, "W", 0, Message.ofText("x")))
                        .outcome()
                        .reason())
                .isEqualTo(Reason.Q_FULL);
        assertThat(rig.run("DIS QL(W) CURDEPTH").text()).contains("CURDEPTH(3)");
        rig.pass(2000);
        assertThat(rig.drain("W")).isEmpty();
        assertThat(rig.drain("COPY")).extracting(Message::text).containsExactly("message 0", "message 1");
    }

    @Test
    void aTriggerMessageThatIsDeadLetteredMakesNoOther() {
        rig.apply(
                "ALTER QL(INIT) MAXDEPTH(0)\nALTER QL(SYSTEM.DEAD.LETTER.QUEUE) TRIGGER TRIGTYPE(EVERY) INITQ(INIT) PROCESS(P)");
        opening("INIT");
        rig.put("Q", 1);
        rig.pass(100);
        assertThat(rig.drain("SYSTEM.DEAD.LETTER.QUEUE")).hasSize(1);
    }

    private OwnClient opening(String queue) {
        OwnClient client = new OwnClient(rig.agents, Rig.ADMIN, () -> {});
        client.open(1, queue, Mqi.MQOO_INPUT_SHARED);
        rig.pass(100);
        return client;
    }

    private int triggers() {
        rig.pass(100);
        return rig.drain("INIT").size();
    }
}
