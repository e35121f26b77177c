package dev.waybill.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.thirdparty.com.google.protobuf.MessageLite;

/** Carries one structure's Raft messages over the members' own lines, so that a group needs one port and no gRPC. */
public final class RaftTransport implements RaftServerRpc, ServerFactory {
    /** Ratis makes this from its class name. */
    public static final class Type implements RpcType {
        @Override
        public String name() {
            return Type.class.getName();
        }

        @Override
        public RpcFactory newFactory(Parameters parameters) {
            return Objects.requireNonNull(parameters.get(name(), RaftTransport.class));
        }
    }

    private enum Verb {
        VOTE,
        APPEND,
        SNAPSHOT,
        ELECT
    }

    private static final int ANSWER_MILLIS = 3000;

    /** The last chunk of a snapshot is answered only when all of it is synced. */
    private static final int SNAPSHOT_MILLIS = 120_000;

    private static final int SNAPSHOT_RETRY_MILLIS = 500;

    final Relief relief = new Relief();
    final LogRoom room;
    private final String structure;
    private final Peers peers;
    private final LongConsumer sendingSnapshot;

    RaftTransport(String structure, Peers peers, LongConsumer sendingSnapshot, LogRoom room) {
        this.room = room;
        this.structure = structure;
        this.peers = peers;
        this.sendingSnapshot = sendingSnapshot;
    }

    /** The other end of {@link #call}. */
    static CompletableFuture<byte[]> answer(RaftNode node, Decoder request) throws IOException {
        Verb verb = Verb.valueOf(request.getString());
        if (!request.getString().equals(node.server.getId().toString()))
            throw new IOException("that seat is no longer here");
        byte[] bytes = request.getBytes();
        CompletableFuture<? extends MessageLite> reply = switch (verb) {
            case APPEND -> node.intake.append(AppendEntriesRequestProto.parseFrom(bytes));
            case VOTE -> node.intake.vote(RequestVoteRequestProto.parseFrom(bytes));
            case SNAPSHOT -> node.intake.install(InstallSnapshotRequestProto.parseFrom(bytes));
            case ELECT ->
                completedFuture(node.server.startLeaderElection(StartLeaderElectionRequestProto.parseFrom(bytes)));
        };
        return reply.thenApply(MessageLite::toByteArray);
    }

    Parameters asParameters() {
        Parameters parameters = new Parameters();
        parameters.put(getRpcType().name(), this, RaftTransport.class);
        return parameters;
    }

    @Override
    public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
        // A new leader writes an entry of its own, so one with no room must not stand.
        room.require();
        return RequestVoteReplyProto.parseFrom(call(Verb.VOTE, request.getServerRequest(), request));
    }

    @Override
    public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request) throws IOException {
        RaftRpcRequestProto envelope = request.getServerRequest();
        AppendEntriesReplyProto reply = AppendEntriesReplyProto.parseFrom(call(Verb.APPEND, envelope, request));
        if (request.getEntriesCount() > 0 && reply.getResult() == AppendEntriesReplyProto.AppendResult.SUCCESS) {
            relief.answered(
                    envelope.getReplyId().toStringUtf8(),
                    request.getLeaderTerm(),
                    reply.getMatchIndex(),
                    request.getSerializedSize(),
                    peers.count());
        }
        return reply;
    }

    @Override
    public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request) throws IOException {
        sendingSnapshot.accept(request.getSnapshotChunk().getTermIndex().getIndex());
        try {
            return InstallSnapshotReplyProto.parseFrom(call(Verb.SNAPSHOT, request.getServerRequest(), request));
        } catch (IOException e) {
            // Ratis tries a snapshot again at once, for as long as the member is away.
            if (!Threads.pause(SNAPSHOT_RETRY_MILLIS)) throw new InterruptedIOException();
            throw e;
        }
    }

    @Override
    public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
            throws IOException {
        return StartLeaderElectionReplyProto.parseFrom(call(Verb.ELECT, request.getServerRequest(), request));
    }

    @Override
    public RaftServerRpc newRaftServerRpc(RaftServer server) {
        return this;
    }

    @Override
    public RpcType getRpcType() {
        return new Type();
    }

    // The member's port and its lines outlast any one structure, so Ratis has nothing here to open, address or close.

    @Override
    public void start() {}

    @Override
    public InetSocketAddress getInetSocketAddress() {
        return new InetSocketAddress(0);
    }

    @Override
    public void addRaftPeers(Collection<RaftPeer> added) {}

    @Override
    public void handleException(RaftPeerId peer, Exception failure, boolean reconnect) {}

    @Override
    public void close() {}

    private byte[] call(Verb verb, RaftRpcRequestProto envelope, MessageLite message) throws IOException {
        String seat = envelope.getReplyId().toStringUtf8();
        Encoder request = Request.RAFT
                .about(structure, message.getSerializedSize() + 128)
                .putString(verb.name())
                .putString(seat)
                .putBytes(message.toByteArray());
        try {
            return peers.call(Identity.nameOf(seat), request, verb == Verb.SNAPSHOT ? SNAPSHOT_MILLIS : ANSWER_MILLIS)
                    .getRest();
        } catch (InterruptedIOException e) {
            // A socket's timeout is of this class, at which Ratis stops sending to a joining member for good.
            throw new IOException(seat + " did not answer in time", e);
        }
    }
}
