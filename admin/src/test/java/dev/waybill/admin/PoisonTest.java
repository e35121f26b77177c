package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.OwnClient;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoisonTest {
    private final Rig rig = new Rig();
    private final OwnClient client = new OwnClient(rig.agents, Rig.ADMIN, () -> {});

    @ParameterizedTest
    @ValueSource(ints = {0, Mqi.MQSO_DURABLE})
    void aSubscriptionsQueueTakesItsThresholdFromItsModel(int durable) {
        rig.apply(
                "DEF QL(BAD)\nDEF QM(M) BOTHRESH(2) BOQNAME(BAD)\nALTER QM(SYSTEM.NDURABLE.MODEL.QUEUE) BOTHRESH(2) BOQNAME(BAD)\nDEF TOPIC(T) TOPICSTR('t') MDURMDL(M)");
        rig.call(
                client,
                (verbs, call) -> verbs.operate(
                        call,
                        1,
                        new Operation.Subscribe(
                                Topic.of("t/#"), "S", Mqi.MQSO_CREATE | Mqi.MQSO_MANAGED | durable, "", "", "")));
        rig.call(Rig.ADMIN, (verbs, call) -> verbs.publish(call, Topic.of("t/u"), "", 0, Message.ofText("poison")));
        assertThat(backouts()).isEqualTo(2);
        assertThat(rig.drain("BAD")).extracting(Message::text).containsExactly("poison");
    }

    @Test
    void aBackoutQueueThatLeadsBackIsPassedOver() {
        rig.apply("DEF QL(Q) BOTHRESH(2) BOQNAME(A)\nDEF QA(A) TARGET(Q)");
        rig.put("Q", 1);
        client.open(1, "Q", Mqi.MQOO_INPUT_SHARED);
        assertThat(backouts()).isEqualTo(2);
        assertThat(rig.drain("SYSTEM.DEAD.LETTER.QUEUE")).hasSize(1);
    }

    private int backouts() {
        int count = 0;
        for (;
                count < 10
                        && rig.call(client, (verbs, call) -> verbs.get(call, 1, GetOptions.of(Mqi.MQGMO_SYNCPOINT)))
                                        .delivery()
                                != null;
                count++) rig.call(client, Verbs::backout);
        return count;
    }
}
