package dev.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Decoder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipeTest implements MemberPort.Service, Pipe.End {
    private final Threads threads = new Threads();
    private final CompletableFuture<Boolean> endedWithItsLine = new CompletableFuture<>();
    private boolean ended;

    @Test
    void aPipeThatIsResetBeforeItsFirstHeartbeatEnds(@TempDir Path folder) throws Exception {
        SSLContext key = GroupKey.load(Files.writeString(folder.resolve("key"), "k".repeat(32)), "QSG1");
        InetSocketAddress address;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) probe.getLocalSocketAddress();
        }
        try (threads;
                MemberPort port = new MemberPort("QM2", address, key);
                Peers peers = new Peers(key, Map.of("QM2", address))) {
            port.open(threads, this);
            try (Line line = peers.take("QM2")) {
                line.send(Request.FORWARD.about(Structure.DEFAULT));

                assertThat(endedWithItsLine.get(60, TimeUnit.SECONDS)).isTrue();
            }
        }
    }

    @Override
    public void forward(String structure, Line line) throws IOException {
        Pipe pipe = new Pipe(line, Runnable::run, this, () -> true);
        line.close();
        try {
            pipe.greetAndRun(threads);
        } finally {
            endedWithItsLine.complete(ended);
        }
    }

    @Override
    public CompletableFuture<byte[]> answer(Request kind, String structure, Decoder request) throws IOException {
        throw new IOException("only a pipe is expected");
    }

    @Override
    public void closed() {
        ended = true;
    }

    @Override
    public void frames(ByteBuffer whole) {}

    @Override
    public void drained() {}
}
