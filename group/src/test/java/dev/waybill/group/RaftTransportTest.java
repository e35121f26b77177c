package dev.waybill.group;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.protocol.Decoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLContext;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftGroupIdProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Ratis servers and lines, with a member or a disk that is slower than the others will wait for. */
class RaftTransportTest {
    private static final List<String> SEATS = List.of("QM1@1", "QM2@2", "QM3@3");
    private static final UUID ID = new UUID(1, 1);

    @TempDir
    Path folder;

    private final Threads threads = new Threads();
    private final Semaphore swallowed = new Semaphore(0);
    private SSLContext key;
    private Map<String, InetSocketAddress> addresses;
    private Peers peers;

    @BeforeEach
    void address() throws IOException {
        key = GroupKey.load(Files.writeString(folder.resolve("key"), "k".repeat(32)), "QSG1");
        try (ServerSocket first = probe();
                ServerSocket second = probe();
                ServerSocket third = probe()) {
            addresses = Map.of("QM1", addressOf(first), "QM2", addressOf(second), "QM3", addressOf(third));
        }
        peers = new Peers(key, addresses);
    }

    @AfterEach
    void close() {
        peers.close();
        threads.close();
    }

    @Test
    void aLeaderGoesOnSendingToAMemberThatOnceDidNotAnswer() throws Exception {
        try (Node first = new Node(0);
                Node second = new Node(1);
                Node third = new Node(2)) {
            List<Node> nodes = List.of(first, second, third);
            Node leader = null;
            while (leader == null) {
                Thread.sleep(5);
                leader = nodes.stream()
                        .filter(node -> node.raft.isReadyLeader())
                        .findAny()
                        .orElse(null);
            }
            Node late = leader == first ? second : first;
            late.toSwallow.release();
            swallowed.acquire();

            var _ = leader.raft.append(ByteBuffer.allocate(1)).get();

            long wanted = leader.raft.syncedIndex();
            for (int look = 0; look < 3000 && late.raft.syncedIndex() < wanted; look++) Thread.sleep(10);
            assertThat(late.raft.syncedIndex()).isGreaterThanOrEqualTo(wanted);
        }
    }

    @Test
    void steppingDownEndsAChangeOfVotersThatAwaitsAnAbsentSeat() throws Exception {
        try (Node only = new Node(0, SEATS.subList(0, 1))) {
            while (!only.raft.isReadyLeader()) Thread.sleep(5);
            var change = only.raft.setVoters(SEATS.subList(0, 2));

            only.raft.stepDown();

            assertThat(change.get(30, SECONDS)).isFalse();
            while (!only.raft.isReadyLeader()) Thread.sleep(5);
            assertThat(only.raft.settledVoters()).containsExactly(SEATS.getFirst());
        }
    }

    /** Ratis would stop its sender, and it starts another only for a member that has a vote. */
    @Test
    void aTimeoutIsNotReportedAsAnInterrupt() throws Exception {
        try (Node silent = new Node(0)) {
            silent.toSwallow.release();
            RaftTransport transport = new RaftTransport("", peers, _ -> {}, () -> {});

            assertThatThrownBy(() -> transport.appendEntries(firstEntry(1, 1)))
                    .isInstanceOf(IOException.class)
                    .isNotInstanceOf(InterruptedIOException.class);
        }
    }

    @Test
    void nothingIsAcknowledgedOrVotedOnWhileEarlierEntriesAreBeingSynced() throws Exception {
        try (Node follower = new Node(0)) {
            Intake intake = follower.raft.intake;
            follower.disk = new CompletableFuture<>();
            var old = intake.append(firstEntry(1, 1));
            try {
                assertThatThrownBy(() -> intake.append(firstEntry(1, 1))).hasMessageContaining("being synced");
                assertThatThrownBy(() -> intake.append(firstEntry(2, 2))).hasMessageContaining("being synced");
                assertThatThrownBy(() -> intake.vote(RequestVoteRequestProto.newBuilder()
                                .setServerRequest(from(2))
                                .setCandidateTerm(2)
                                .build()))
                        .hasMessageContaining("being synced");
            } finally {
                follower.disk.complete(null);
            }

            assertThat(old.get().getResult()).isEqualTo(AppendEntriesReplyProto.AppendResult.SUCCESS);
            assertThat(intake.append(firstEntry(2, 2)).get().getResult())
                    .isEqualTo(AppendEntriesReplyProto.AppendResult.SUCCESS);
            var log = follower.raft.server.getDivision(RaftGroupId.valueOf(ID)).getRaftLog();
            assertThat(log.getTermIndex(0).getTerm()).isEqualTo(2);
        }
    }

    @Test
    void anInterruptEndsACallThatIsNotBeingAnswered() throws Exception {
        try (Node silent = new Node(0)) {
            silent.toSwallow.release();
            CompletableFuture<IOException> ended = new CompletableFuture<>();
            Thread sender = Thread.ofPlatform().daemon().start(() -> {
                try {
                    peers.call("QM1", Request.RAFT.about(""), 0);
                } catch (IOException e) {
                    ended.complete(e);
                }
            });
            swallowed.acquire();

            sender.interrupt();

            assertThat(ended.get(30, SECONDS)).isNotNull();
        }
    }

    private static AppendEntriesRequestProto firstEntry(int leader, long term) {
        return AppendEntriesRequestProto.newBuilder()
                .setServerRequest(from(leader))
                .setLeaderTerm(term)
                .setLeaderCommit(-1)
                .addEntries(LogEntryProto.newBuilder()
                        .setTerm(term)
                        .setStateMachineLogEntry(StateMachineLogEntryProto.newBuilder()
                                .setClientId(ByteString.copyFrom(new byte[16]))
                                .setLogData(ByteString.copyFromUtf8("of term " + term))))
                .build();
    }

    private static RaftRpcRequestProto.Builder from(int sender) {
        return RaftRpcRequestProto.newBuilder()
                .setRequestorId(ByteString.copyFromUtf8(SEATS.get(sender)))
                .setReplyId(ByteString.copyFromUtf8(SEATS.getFirst()))
                .setRaftGroupId(RaftGroupIdProto.newBuilder()
                        .setId(RaftGroupId.valueOf(ID).toByteString()));
    }

    private static ServerSocket probe() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static InetSocketAddress addressOf(ServerSocket probe) {
        return (InetSocketAddress) probe.getLocalSocketAddress();
    }

    private final class Node implements MemberPort.Service, AutoCloseable {
        final Semaphore toSwallow = new Semaphore(0);
        final RaftNode raft;
        volatile CompletableFuture<Void> disk = CompletableFuture.completedFuture(null);

        private final MemberPort port;

        Node(int number) throws IOException {
            this(number, SEATS);
        }

        Node(int number, List<String> founders) throws IOException {
            String seat = SEATS.get(number);
            String name = Identity.nameOf(seat);
            port = new MemberPort(name, addresses.get(name), key);
            var machine = new BaseStateMachine() {
                @Override
                public CompletableFuture<Void> flush(long index) {
                    return disk;
                }
            };
            raft = new RaftNode(
                    folder.resolve(name), ID, seat, founders, new RaftTransport("", peers, _ -> {}, () -> {}), machine);
            port.open(threads, this);
        }

        @Override
        public CompletableFuture<byte[]> answer(Request kind, String structure, Decoder request) throws IOException {
            if (!toSwallow.tryAcquire()) return RaftTransport.answer(raft, request);
            swallowed.release();
            return new CompletableFuture<>();
        }

        @Override
        public void forward(String structure, Line line) {}

        @Override
        public void close() throws IOException {
            port.close();
            raft.close();
        }
    }
}
