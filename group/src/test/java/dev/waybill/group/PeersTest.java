package dev.waybill.group;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Decoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeersTest {
    private static final int SURPLUS = 3;

    private final Semaphore asked = new Semaphore(0);
    private final CompletableFuture<byte[]> answer = new CompletableFuture<>();

    @Test
    void theLinesThatABurstOfCallsLeavesAreGivenUp(@TempDir Path folder) throws Exception {
        SSLContext key = GroupKey.load(Files.writeString(folder.resolve("key"), "k".repeat(32)), "QSG1");
        InetSocketAddress address;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) probe.getLocalSocketAddress();
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        Semaphore ended = new Semaphore(0);
        Executor counted = task -> threads.execute(() -> {
            task.run();
            ended.release();
        });
        try (MemberPort port = new MemberPort("QM2", address, key);
                Peers peers = new Peers(key, Map.of("QM2", address))) {
            port.open(counted, new Slow());
            List<Future<?>> calls = new ArrayList<>();
            for (int i = 0; i < Peers.MOST_SPARE + SURPLUS; i++) {
                calls.add(threads.submit(() -> peers.call("QM2", Request.STATUS.about(""), 0)));
                assertThat(asked.tryAcquire(30, SECONDS)).isTrue();
            }
            answer.complete(new byte[0]);
            for (Future<?> call : calls) call.get();

            peers.keepSpare("QM2");

            assertThat(ended.tryAcquire(SURPLUS, 30, SECONDS)).isTrue();
        } finally {
            threads.shutdown();
        }
    }

    private final class Slow implements MemberPort.Service {
        @Override
        public CompletableFuture<byte[]> answer(Request kind, String structure, Decoder request) {
            asked.release();
            return answer;
        }

        @Override
        public void forward(String structure, Line line) {}
    }
}
