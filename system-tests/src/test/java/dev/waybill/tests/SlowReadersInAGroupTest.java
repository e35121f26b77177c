package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlowReadersInAGroupTest {
    private static final int READERS = 24;
    private static final int BYTES = 12 << 20;

    /** Together the messages are more than twice the follower's heap, and each is gone from its queue once it is sent. */
    @Test
    void longMessagesForAFollowersClientsWaitForMemoryAndNoneIsLost(@TempDir Path root) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (GroupOfProcesses group = new GroupOfProcesses(root, "128m", GroupOfProcesses.OPTIMISED)) {
            int leader = group.leader(1, "DEFAULT");
            int port = Integer.parseInt(group.url(leader % 3 + 1).replaceAll(".*:", ""));
            String token = LocalToken.read(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    .orElseThrow();
            group.mqsc(leader, "DEFINE QLOCAL(Q) QSGDISP(SHARED) MAXMSGL(104857600) DEFPSIST(NO)");
            try (Proxy slow = new Proxy(port);
                    QueueManager sender = QueueManager.connect(group.url(leader) + "?reconnectMillis=0")) {
                List<Future<Integer>> lengths = new ArrayList<>();
                for (int i = 0; i < READERS; i++)
                    lengths.add(threads.submit(() -> {
                        try (QueueManager reader =
                                QueueManager.connect("waybill://admin:" + token + "@127.0.0.1:" + slow.port())) {
                            return reader.open("Q", Mqi.MQOO_INPUT_SHARED)
                                    .get(GetOptions.DEFAULT.waiting(60_000))
                                    .message()
                                    .bodyLength();
                        }
                    }));
                Eventually.holds(() ->
                        group.values(leader, "DISPLAY QSTATUS(Q)", "WAITERS").equals(List.of("" + READERS)));
                slow.delayMillis = 300;
                for (int i = 0; i < READERS; i++)
                    sender.put1("Q", Message.builder().body(new byte[BYTES]).build(), 0);
                Thread.sleep(2000);
                slow.delayMillis = 0;
                for (Future<Integer> length : lengths) assertThat(length.get()).isEqualTo(BYTES);
            } catch (MqException | ExecutionException e) {
                throw new AssertionError(group.output(1) + group.output(2) + group.output(3), e);
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
