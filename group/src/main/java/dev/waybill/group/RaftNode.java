package dev.waybill.group;

import dev.waybill.store.DamageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.StateMachine;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/** This member's Ratis server for one structure. Members are named by seat. */
final class RaftNode implements AutoCloseable {
    private static final long HAND_OVER_MILLIS = 1000;
    private static final String SETTINGS = """
            rpc.timeout.min=400ms
            rpc.timeout.max=600ms
            rpc.sleep.time=50ms
            leaderelection.leader.step-down.wait-time=1s
            close.threshold=3650d
            staging.timeout=3600s
            log.appender.wait-time.min=0ms
            log.appender.snapshot.chunk.size.max=1MB
            log.append-entries.compose.enabled=false
            log.log-metadata.enabled=false
            log.segment.size.max=16MB
            log.segment.cache.num.max=2
            log.segment.cache.size.max=48MB
            log.purge.gap=1
            log.queue.byte-limit=16MB
            retrycache.expirytime=5s
            snapshot.trigger-when-stop.enabled=false
            """;

    final RaftServer server;
    final Intake intake;

    private final RaftServer.Division division;
    private final RaftTransport transport;
    private final RaftGroupId group;
    private final ClientId client = ClientId.randomId();
    private final AtomicLong calls = new AtomicLong();

    /** {@code founders} counts only while the log is empty, and only if this seat is among them. */
    RaftNode(Path folder, UUID id, String seat, List<String> founders, RaftTransport transport, StateMachine machine)
            throws IOException {
        this.transport = transport;
        group = RaftGroupId.valueOf(id);
        RaftProperties properties = new RaftProperties();
        SETTINGS.lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> properties.set("raft.server." + pair[0], pair[1]));
        properties.set("raft.rpc.type", transport.getRpcType().name());
        RaftServerConfigKeys.setStorageDir(properties, List.of(folder.toFile()));
        boolean formatted = isBegun(folder, id);
        transport.room.require();
        SegmentCheck.prepare(folder);
        server = RaftServer.newBuilder()
                .setServerId(RaftPeerId.valueOf(seat))
                .setGroup(RaftGroup.valueOf(group, peers(founders.contains(seat) ? founders : List.of())))
                .setOption(formatted ? RaftStorage.StartupOption.RECOVER : RaftStorage.StartupOption.FORMAT)
                .setProperties(properties)
                .setParameters(transport.asParameters())
                .setStateMachine(machine)
                .build();
        try {
            server.start();
            division = server.getDivision(group);
        } catch (IOException | RuntimeException e) {
            server.close();
            transport.room.require();
            if (isRefusal(e) || Thread.currentThread().isInterrupted()) throw e;
            throw new DamageException(
                    folder.toString(), "the log cannot be read (" + causes(e).getLast() + ")");
        }
        intake = new Intake(division, transport.room);
    }

    static boolean isBegun(Path folder, UUID id) {
        return Files.exists(filesOf(folder, id).resolve("raft-meta"));
    }

    static Path filesOf(Path folder, UUID id) {
        return folder.resolve(id.toString()).resolve("current");
    }

    /** Ratis has no one exception for damage, so that is whatever the system has not refused. */
    private static boolean isRefusal(Throwable failure) {
        return causes(failure).stream()
                .anyMatch(cause -> cause instanceof Error
                        || (cause instanceof FileSystemException && !(cause instanceof NoSuchFileException)));
    }

    private static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    }

    boolean isLeader() {
        return division.getInfo().isLeader();
    }

    /** Whether it leads, and has handed on every entry of earlier terms. */
    boolean isReadyLeader() {
        return division.getInfo().isLeaderReady();
    }

    boolean isAlive() {
        return division.getInfo().isAlive();
    }

    long term() {
        return division.getInfo().getCurrentTerm();
    }

    @Nullable
    String leader() {
        RaftPeerId leader = division.getInfo().getLeaderId();
        return leader == null ? null : leader.toString();
    }

    List<String> voters() {
        return seatsOf(division.getRaftConf());
    }

    private static List<String> seatsOf(RaftConfiguration voting) {
        return voting.getCurrentPeers().stream()
                .map(peer -> peer.getId().toString())
                .sorted()
                .toList();
    }

    /** None unless this member leads, and no change of voters is under way. */
    List<String> settledVoters() {
        RaftConfiguration voting = division.getRaftConf();
        boolean settled = isReadyLeader()
                && voting.getPreviousPeers().isEmpty()
                && voting.getLogEntryIndex() <= division.getRaftLog().getLastCommittedIndex();
        return settled ? seatsOf(voting) : List.of();
    }

    /** While a change is under way, those that are leaving are still needed, and so are counted. */
    int votersNeeded() {
        return division.getRaftConf().getAllPeers().size();
    }

    /** Completes with whether the entry was committed. If not, it may be yet. Entries keep the order of the calls. */
    CompletableFuture<Boolean> append(ByteBuffer entry) throws IOException {
        transport.room.require();
        long call = calls.incrementAndGet();
        RaftClientRequest request = RaftClientRequest.newBuilder()
                .setClientId(client)
                .setServerId(server.getId())
                .setGroupId(group)
                .setCallId(call)
                .setRepliedCallIds(List.of(call - 1))
                .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(entry)))
                .setType(RaftClientRequest.writeRequestType())
                .build();
        // The server would pass the request to a pool of threads, which costs time and could reorder entries.
        return succeeded(((RaftClientAsynchronousProtocol) division).submitClientRequestAsync(request));
    }

    /** How far this member has synced its log. */
    long syncedIndex() {
        return division.getRaftLog().getFlushIndex();
    }

    /** The furthest that a follower has told this member that it has synced. */
    long followersIndex() {
        return transport.relief.furthest(term());
    }

    CompletableFuture<Boolean> handOverTo(String seat) throws IOException {
        return succeeded(server.transferLeadershipAsync(new TransferLeadershipRequest(
                ClientId.randomId(), server.getId(), group, 1, RaftPeerId.valueOf(seat), HAND_OVER_MILLIS)));
    }

    /** Ends its term, and with it any change of voters whose new seat has not caught up. */
    void stepDown() throws IOException {
        var _ = server.transferLeadershipAsync(
                new TransferLeadershipRequest(ClientId.randomId(), server.getId(), group, 1, null, HAND_OVER_MILLIS));
    }

    /** A new seat gets its vote only when it has caught up. */
    CompletableFuture<Boolean> setVoters(List<String> seats) throws IOException {
        return succeeded(server.setConfigurationAsync(
                new SetConfigurationRequest(ClientId.randomId(), server.getId(), group, 1, peers(seats))));
    }

    void purgeThrough(long index) {
        var _ = division.getRaftLog().purge(index);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private static CompletableFuture<Boolean> succeeded(CompletableFuture<RaftClientReply> reply) {
        return reply.handle((answer, failure) -> failure == null && answer.isSuccess());
    }

    private static List<RaftPeer> peers(Collection<String> seats) {
        return seats.stream()
                .map(seat -> RaftPeer.newBuilder().setId(seat).build())
                .toList();
    }
}
