package dev.waybill.group;

import dev.waybill.protocol.Decoder;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a request to a structure's {@link Desk}, wherever its owner is, and tries again through a failover. */
final class Owners {
    private static final int ANSWER_MILLIS = 3000;
    private static final int RETRY_MILLIS = 5;
    private static final long CATCH_UP_NANOS = 200_000;

    private final Surroundings member;

    Owners(Surroundings member) {
        this.member = member;
    }

    static Outcome unavailable(Structure structure) {
        return Reason.CF_NOT_AVAILABLE.because("no majority of the group can be reached, so structure " + structure.name
                + " has no leader; start or reconnect its members (DISPLAY GROUP shows them)");
    }

    /** Answers on the engine's thread, once this member has applied what the owner had. Null means that time ran out. */
    void ask(Structure structure, Encoder request, long patienceMillis, Consumer<@Nullable Decoder> answer) {
        member.threads().execute(() -> {
            Decoder reply = askAndWait(structure, request, patienceMillis);
            member.engineThread().execute(() -> answer.accept(reply));
        });
    }

    /** Says, on the engine's thread, whether this member has applied all that the owner had. */
    void catchUpFully(Structure structure, Consumer<Boolean> answer) {
        member.threads().execute(() -> {
            boolean done = catchUpAndWait(structure, Ownership.PATIENCE_MILLIS);
            member.engineThread().execute(() -> answer.accept(done));
        });
    }

    /** The same, for a thread that may wait. */
    boolean catchUpAndWait(Structure structure, long patienceMillis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patienceMillis);
        return askAndWait(structure, Desk.catchUp(null), patienceMillis) != null && System.nanoTime() - deadline < 0;
    }

    /** For a thread that may wait. It waits to apply what the owner had only while its patience lasts. */
    @Nullable
    Decoder askAndWait(Structure structure, Encoder request, long patienceMillis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patienceMillis);
        do {
            try {
                Decoder reply = askOnce(structure, request);
                long index = reply.getLong();
                while (structure.appliedIndex() < index
                        && System.nanoTime() - deadline < 0
                        && !Thread.currentThread().isInterrupted()) {
                    LockSupport.parkNanos(CATCH_UP_NANOS);
                }
                return reply;
            } catch (IOException e) {
                if (!Threads.pause(RETRY_MILLIS)) return null;
            }
        } while (System.nanoTime() - deadline < 0);
        return null;
    }

    /** How far the owner has applied the log, if it answers at the first try. For a thread that may wait. */
    @Nullable
    Long ownersIndex(Structure structure) {
        try {
            return askOnce(structure, Desk.catchUp(null)).getLong();
        } catch (IOException e) {
            return null;
        }
    }

    /** Has this member's own desk answer. */
    Encoder answer(Structure structure, byte[] request) throws IOException {
        CompletableFuture<Encoder> answer = new CompletableFuture<>();
        member.engineThread()
                .execute(() -> structure.ownership.desk.handle(new Decoder(ByteBuffer.wrap(request)), answer));
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private Decoder askOnce(Structure structure, Encoder request) throws IOException {
        String leader = structure.raft.leader();
        if (leader == null) throw new IOException("no leader");
        if (leader.equals(member.identity().seat()))
            return new Decoder(answer(structure, request.toArray()).view());
        Encoder call = Request.OWNER.about(structure.name).putBytes(request.toArray());
        return member.peers().call(Identity.nameOf(leader), call, ANSWER_MILLIS);
    }
}
