package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lone queue manager at one end, and a group at the other. */
class ChannelsInAGroupTest {
    private static final int EACH = 2000;

    @TempDir
    Path root;

    @Test
    void messagesGoThroughSharedQueuesAndBackOnceEachWhileTheLeaderIsKilled() throws Exception {
        try (GroupOfProcesses group = new GroupOfProcesses(root, "256m");
                LocalQueueManager lone = new LocalQueueManager("LONE", root.resolve("lone"))) {
            int leader = group.leader(1, "DEFAULT");
            int follower = leader % 3 + 1;
            int port = Integer.parseInt(group.url(follower).replaceAll(".*:", ""));
            String token = LocalToken.read(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    .orElseThrow();
            String sender =
                    " CHLTYPE(SDR) SHORTTMR(1) SHORTRTY(999) USERID('admin') CONNAME('127.0.0.1(%d)') PASSWORD('%s')";
            for (String command : List.of(
                    "DEF QL(LONE) USAGE(XMITQ) QSGDISP(SHARED)",
                    "DEF QR(BACK) RNAME(DONE) RQMNAME(LONE)",
                    "DEF CHL(IN) CHLTYPE(RCVR)",
                    "DEF CHL(OUT) XMITQ(LONE)" + sender.formatted(lone.port(), lone.token()),
                    "START CHL(OUT)")) group.mqsc(follower, command);
            for (String command : List.of(
                    "DEF QL(DONE)",
                    "DEF QL(QSG1) USAGE(XMITQ)",
                    "DEF CHL(OUT) CHLTYPE(RCVR)",
                    "DEF CHL(IN) XMITQ(QSG1)" + sender.formatted(port, token),
                    "START CHL(IN)")) lone.mqsc(command);

            try (QueueManager out = lone.connect();
                    QueueManager in = lone.connect();
                    Receiver receiver = in.receiver("DONE", null)) {
                QueueHandle queue = out.open("BACK@QSG1", Mqi.MQOO_OUTPUT);
                for (int i = 0; i < EACH; i++)
                    queue.put(Message.ofText(Integer.toString(i)), Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE);
                out.commit();
                for (int i = 0; i < EACH; i++) {
                    assertThat(receiver.receive(60_000).message().text()).isEqualTo(Integer.toString(i));
                    if (i == 0) group.kill(leader);
                }
                Eventually.holds(() -> lone.status("QSG1", "CURDEPTH") == 0
                        && group.values(follower, "DIS QS(LONE)", "UNCOM").equals(List.of("NO"))
                        && group.values(follower, "DIS QS(LONE)", "CURDEPTH").equals(List.of("0")));
                assertThat(receiver.receive(0)).isNull();
                in.commit();
            }

            // Another member knows where the shared queue's messages may be, and what the receiver calls that queue.
            int other = 6 - leader - follower;
            lone.mqsc("ALTER QL(DONE) PUT(DISABLED)");
            lone.mqsc("ALTER CHL(OUT) CHLTYPE(RCVR) MRRTY(999999) MRTMR(50)");
            lone.mqsc("DEF CHL(OUT2) CHLTYPE(RCVR)");
            group.mqsc(follower, "STOP CHL(OUT)");
            group.mqsc(follower, "START CHL(OUT)");
            try (QueueManager out = lone.connect()) {
                out.put1("BACK@QSG1", Message.ofText("in doubt"), 0);
            }
            Eventually.holds(() -> lone.mqsc("DIS CHS(*)").contains("PAUSED"));
            group.mqsc(follower, "STOP CHL(OUT) MODE(FORCE)");
            group.mqsc(other, "DEF CHL(IN) XMITQ(LONE)" + sender.formatted(port, token));
            group.mqsc(other, "START CHL(IN)");
            Eventually.holds(() -> group.mqsc(other, "DIS CHS(IN)").contains("may have reached LONE"));
            group.mqsc(other, "STOP CHL(IN)");
            lone.mqsc("ALTER QL(DONE) PUT(ENABLED)");
            group.mqsc(other, "DEF CHL(OUT2) XMITQ(LONE)" + sender.formatted(lone.port(), lone.token()));
            group.mqsc(other, "START CHL(OUT2)");
            Eventually.holds(() -> lone.mqsc("DIS CHS(*) ALL").contains("OUT2")
                    && group.values(other, "DIS QS(LONE)", "CURDEPTH").equals(List.of("0"))
                    && group.values(other, "DIS QS(LONE)", "UNCOM").equals(List.of("NO")));
            assertThat(lone.status("DONE", "CURDEPTH")).isOne();
        }
    }
}
