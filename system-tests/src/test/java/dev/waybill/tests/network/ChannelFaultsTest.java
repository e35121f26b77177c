package dev.waybill.tests.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.Proxy;
import dev.waybill.tests.QueueManagerProcess;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ChannelFaultsTest extends NetworkFixture {
    private static final int ROUNDS = 6;
    private static final int EACH = 4000;

    @Test
    void eachMessageArrivesOnceAndInOrderThroughKillsAndCuts() throws Exception {
        QueueManagerProcess[] ends = {process("A", 0), process("B", 0)};
        try (Proxy link = new Proxy(ends[1].port())) {
            admit(ends[1].url());
            mqsc(ends[1].url(), "DEF QL(APP.Q)", "DEF CHL(A.B) CHLTYPE(RCVR)");
            mqsc(
                    ends[0].url(),
                    "DEF QL(B) USAGE(XMITQ)",
                    "DEF CHL(A.B) CHLTYPE(SDR) XMITQ(B) SHORTTMR(1) SHORTRTY(999)" + conname(link.port()) + SIGN_IN,
                    "START CHL(A.B)");
            for (int round = 0; round < ROUNDS; round++) {
                int first = round * EACH;
                try (QueueManager near = QueueManager.connect(ends[0].url());
                        QueueManager far = QueueManager.connect(ends[1].url())) {
                    QueueHandle out = near.open("APP.Q@B", Mqi.MQOO_OUTPUT);
                    for (int i = first; i < first + EACH; i++)
                        out.put(
                                Message.builder()
                                        .property("n", i)
                                        .body(new byte[3000])
                                        .build(),
                                Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE);
                    near.commit();
                    // The fault falls while this round's messages are crossing.
                    assertThat(far.open("APP.Q", Mqi.MQOO_BROWSE, "n = " + first)
                                    .get(GetOptions.of(Mqi.MQGMO_BROWSE_FIRST).waiting(60_000)))
                            .isNotNull();
                    if (round % 3 == 2) link.cut();
                    else ends[round % 3].kill();
                }
                if (round % 3 < 2) ends[round % 3] = process(round % 3 == 0 ? "A" : "B", ends[round % 3].port());
            }
            try (QueueManager near = QueueManager.connect(ends[0].url());
                    QueueManager far = QueueManager.connect(ends[1].url());
                    Receiver in = far.receiver("APP.Q", null)) {
                for (int i = 0; i < ROUNDS * EACH; i++) {
                    assertThat(in.receive(60_000).message().property("n")).isEqualTo(i);
                    if (i % 1000 == 0) far.commit();
                }
                Eventually.holds(
                        () -> near.command("DIS QS(B)").text().matches("(?s).*CURDEPTH\\(0\\).*UNCOM\\(NO\\).*"));
                assertThat(in.receive(0)).isNull();
            }
        } finally {
            for (QueueManagerProcess end : ends) end.close();
        }
    }

    private QueueManagerProcess process(String name, int port) throws IOException {
        return new QueueManagerProcess(name, folder.resolve(name), "512m", port);
    }
}
