package dev.waybill.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.waybill.store.DiskFullException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.RaftServerAsynchronousProtocol;

/**
 * Gives Ratis one at a time of the requests that change this member's log or vote on it. They overlap after a timeout or
 * an election, and Ratis would then acknowledge, unwritten, any entries that start where those in hand do. The leader
 * would count them, and while idle never send them again. It could also vote as if it lacked what it then acknowledges.
 */
final class Intake {
    /** Less than the sender waits, so that its tries cannot pile up behind a stalled disk. */
    private static final long TURN_MILLIS = 1000;

    private interface Step<T> {
        CompletableFuture<T> begin() throws IOException;
    }

    private final RaftServer.Division division;
    private final LogRoom room;
    private final Semaphore turn = new Semaphore(1, true);

    Intake(RaftServer.Division division, LogRoom room) {
        this.room = room;
        this.division = division;
    }

    CompletableFuture<AppendEntriesReplyProto> append(AppendEntriesRequestProto request) throws IOException {
        // The server's own method would add a hand-over between threads.
        Step<AppendEntriesReplyProto> step =
                () -> ((RaftServerAsynchronousProtocol) division).appendEntriesAsync(request);
        if (request.getEntriesCount() == 0) return step.begin();
        try {
            return inTurn(step);
        } catch (DiskFullException e) {
            // The leader sends nothing else until these are taken, and this member's clients still need to know who
            // leads.
            var _ = append(request.toBuilder().clearEntries().build());
            throw e;
        }
    }

    CompletableFuture<RequestVoteReplyProto> vote(RequestVoteRequestProto request) throws IOException {
        return inTurn(() -> completedFuture(division.getRaftServer().requestVote(request)));
    }

    CompletableFuture<InstallSnapshotReplyProto> install(InstallSnapshotRequestProto request) throws IOException {
        return inTurn(() -> completedFuture(division.getRaftServer().installSnapshot(request)));
    }

    private <T> CompletableFuture<T> inTurn(Step<T> step) throws IOException {
        try {
            if (!turn.tryAcquire(TURN_MILLIS, TimeUnit.MILLISECONDS))
                throw new IOException("an earlier request is still being synced");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        try {
            room.require();
            return step.begin().whenComplete((_, _) -> turn.release());
        } catch (IOException | RuntimeException e) {
            turn.release();
            throw e;
        }
    }
}
