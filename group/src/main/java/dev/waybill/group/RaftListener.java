package dev.waybill.group;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/** The state machine that Ratis calls, on its own threads. It passes everything on to the structure. */
final class RaftListener extends BaseStateMachine {
    private static final CompletableFuture<Message> NO_REPLY = CompletableFuture.completedFuture(Message.EMPTY);

    private final Structure structure;
    private final Snapshots snapshots;

    RaftListener(Structure structure, Snapshots snapshots) {
        this.structure = structure;
        this.snapshots = snapshots;
    }

    @Override
    public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage) throws IOException {
        super.initialize(server, group, storage);
        run();
    }

    @Override
    public StateMachineStorage getStateMachineStorage() {
        return snapshots;
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        structure.committed(entry.getTerm(), entry.getIndex(), Entry.of(entry));
        updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
        return NO_REPLY;
    }

    /** Ratis calls this when a snapshot has all arrived, and before it drops its log. */
    @Override
    public void pause() {
        try {
            snapshots.accept();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        getLifeCycle().transition(LifeCycle.State.PAUSING);
        getLifeCycle().transition(LifeCycle.State.PAUSED);
    }

    @Override
    public void reinitialize() throws IOException {
        structure.reload();
        snapshots.dropIncoming();
        run();
    }

    @Override
    public void notifyLeaderChanged(RaftGroupMemberId member, RaftPeerId leader) {
        structure.leadershipChanged();
    }

    @Override
    public void notifyLeaderReady() {
        structure.leadershipChanged();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        structure.leadershipChanged();
    }

    @Override
    public void notifyLogFailed(Throwable cause, @Nullable LogEntryProto entry) {
        structure.logFailed(cause);
    }

    private void run() {
        SnapshotInfo snapshot = snapshots.getLatestSnapshot();
        if (snapshot != null) setLastAppliedTermIndex(snapshot.getTermIndex());
        getLifeCycle().transition(LifeCycle.State.STARTING);
        getLifeCycle().transition(LifeCycle.State.RUNNING);
    }
}
