package dev.waybill.group;

import dev.waybill.engine.Conversation;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Part;
import dev.waybill.protocol.Answers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows a structure's leadership, and so knows where its verbs go: to this member's engine, down a pipe, or for now
 * nowhere. Whenever that changes, the conversations that used the structure are interrupted and their clients resume.
 */
final class Ownership {
    /** How long verbs wait for a structure that has no owner in reach. */
    static final long PATIENCE_MILLIS = 15_000;

    private static final Logger LOG = LoggerFactory.getLogger(Ownership.class);
    private static final int REDIAL_MILLIS = 5;

    private enum Leaving {
        NO,
        SETTLING_WORK,
        CLEARING_MARKS,
        HANDING_OVER
    }

    final Desk desk;
    final Census census;

    /** The routers that have a part in this member's engine. */
    final Set<Answers> locals = new LinkedHashSet<>();

    private final Structure structure;
    private final Surroundings member;
    private final ExecutorService submitter = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "waybill-submitter");
        thread.setDaemon(true);
        return thread;
    });
    private final List<Embassy> embassies = new ArrayList<>();
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private @Nullable Reign reign;
    private @Nullable Outpost outpost;
    private @Nullable String dialling;
    private Leaving leaving = Leaving.NO;
    private String successor = "";
    private boolean stale = true;
    private long servedAtNanos = System.nanoTime();
    private String lastDialled = "";
    private int failedDials;

    Ownership(Structure structure, Surroundings member) {
        this.structure = structure;
        this.member = member;
        this.desk = new Desk(structure);
        this.census = new Census(structure, embassies);
    }

    /** Whether this member's engine holds the passing state. */
    boolean isOwner() {
        return reign != null && reign.begun;
    }

    boolean isServingHere() {
        return isOwner() && leaving == Leaving.NO;
    }

    boolean isServed() {
        return isServingHere() || outpost != null;
    }

    boolean isPatienceOver() {
        return !isServed() && member.nowNanos() - servedAtNanos > TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
    }

    Reign reign() {
        return Objects.requireNonNull(reign);
    }

    /** Runs the task when the structure is served, or patience is over. */
    void await(Runnable task) {
        waiting.add(task);
    }

    void stopAwaiting(Runnable task) {
        waiting.remove(task);
    }

    @Nullable
    Part converse(long id, int epoch, Answers answers) {
        if (outpost != null) return outpost.converse(id, epoch, answers);
        Conversation conversation = structure.engine().converse(id, epoch, answers);
        if (conversation != null) locals.add(answers);
        return conversation;
    }

    /** Returns null if this member does not serve the structure. */
    @Nullable
    Pipe receive(Line line) {
        if (!isServingHere()) return null;
        Embassy embassy = new Embassy(
                structure.engine(), line, member.engineThread(), () -> !structure.isCongested(), embassies::remove);
        embassies.add(embassy);
        census.greet(embassy);
        return embassy.pipe;
    }

    void changed() {
        stale = true;
    }

    /** Ends the work in hand cleanly, so that no message is suspected of redelivery, and then gives up the lead. */
    void handOverTo(String seat) {
        if (!isServingHere()) return;
        LOG.info("Handing structure {} over to {}", structure.name, Identity.nameOf(seat));
        successor = seat;
        leaving = Leaving.SETTLING_WORK;
        interruptEveryone();
    }

    /** Another's entry means that this member has been deposed, whatever Ratis has said so far. */
    void before(Entry entry) {
        if (isOwner() && entry.reign() != reign().id) abdicate();
    }

    void after(Entry entry) {
        if (reign == null || entry.reign() != reign.id || !entry.last()) return;
        reign.applied();
        if (reign.begun) return;
        LOG.info("Leading structure {} in term {}", structure.name, reign.term);
        reign.begun = true;
        member.readClock();
        structure.engine().start();
    }

    void abdicate() {
        if (reign == null) return;
        Reign ending = reign;
        if (ending.begun) {
            leaving = Leaving.HANDING_OVER;
            interruptEveryone();
            desk.close();
            structure.dropPassingState();
        }
        ending.over = true;
        reign = null;
        leaving = Leaving.NO;
        stale = true;
    }

    void runDue() {
        if (stale) follow();
        if (leaving != Leaving.NO && structure.engine().isSettled()) leave(structure.engine());
        if (isServed()) {
            servedAtNanos = member.nowNanos();
            census.reportOwed();
        }
        if (!waiting.isEmpty() && (isServed() || isPatienceOver())) {
            List<Runnable> tasks = List.copyOf(waiting);
            waiting.clear();
            tasks.forEach(Runnable::run);
        }
        for (int i = 0; i < embassies.size(); i++) embassies.get(i).pipe.readOn();
        if (outpost != null) outpost.pipe.readOn();
        if (reign != null) reign.sendIfDue(member.nowNanos());
    }

    void flush() {
        if (outpost != null) outpost.pipe.flush();
        for (int i = 0; i < embassies.size(); i++) embassies.get(i).pipe.flush();
    }

    long nanosUntilDue() {
        if (stale
                || (leaving != Leaving.NO
                        && leaving != Leaving.HANDING_OVER
                        && structure.engine().isSettled())) return 0;
        long due = reign == null ? Long.MAX_VALUE : reign.dueAtNanos();
        long wait = due == Long.MAX_VALUE ? due : due <= member.nowNanos() ? 0 : due - member.nowNanos();
        return isOwner() ? Math.min(wait, structure.engine().nanosUntilDue()) : wait;
    }

    void close() {
        submitter.shutdownNow();
    }

    private void follow() {
        stale = false;
        RaftNode raft = structure.raft;
        long term = raft.term();
        if (reign != null && (!raft.isLeader() || reign.term != term)) abdicate();
        String leader = raft.leader();
        if (outpost != null && !outpost.leader.equals(leader)) outpost.pipe.close();
        if (reign == null && raft.isReadyLeader()) {
            reign = new Reign(raft, term, submitter, this::failed);
        } else if (outpost == null
                && leader != null
                && !leader.equals(member.identity().seat())
                && !leader.equals(dialling)) {
            dialling = leader;
            if (!leader.equals(lastDialled)) failedDials = 0;
            lastDialled = leader;
            int pauseMillis = Math.min(200, REDIAL_MILLIS * failedDials++);
            member.threads().execute(() -> dial(leader, pauseMillis));
        }
    }

    /** On any thread. It pauses, since Ratis may go on refusing for as long as it is stepping down. */
    private void failed(Reign failed) {
        member.threads().execute(() -> {
            if (!Threads.pause(REDIAL_MILLIS)) return;
            member.engineThread().execute(() -> {
                if (reign == failed) abdicate();
            });
        });
    }

    private void leave(Engine engine) {
        if (leaving == Leaving.SETTLING_WORK) {
            leaving = Leaving.CLEARING_MARKS;
            engine.stop();
        } else if (leaving == Leaving.CLEARING_MARKS) {
            leaving = Leaving.HANDING_OVER;
            Reign ending = reign();
            try {
                var _ = structure.raft.handOverTo(successor).thenRun(() -> failed(ending));
            } catch (IOException e) {
                failed(ending);
            }
        }
    }

    private void interruptEveryone() {
        census.reset();
        List.copyOf(embassies).forEach(embassy -> embassy.pipe.close());
        List.copyOf(locals).forEach(Answers::interrupted);
        locals.clear();
    }

    /** On another thread, which goes on to read the pipe. */
    private void dial(String leader, int pauseMillis) {
        Outpost opened = Threads.pause(pauseMillis) ? open(leader) : null;
        member.engineThread().execute(() -> {
            if (leader.equals(dialling)) dialling = null;
            stale = true;
            if (opened == null) return;
            if (outpost != null || reign != null) {
                opened.pipe.close();
                return;
            }
            outpost = opened;
            failedDials = 0;
        });
        if (opened != null) opened.pipe.run(member.threads());
    }

    private @Nullable Outpost open(String leader) {
        Line line = null;
        try {
            line = member.peers().take(Identity.nameOf(leader));
            line.send(Request.FORWARD.about(structure.name));
            // The leader's first heartbeat says that it serves.
            line.read(Line.HANDSHAKE_MILLIS);
            return new Outpost(
                    leader, line, member.engineThread(), census, () -> !member.isShortOfMemory(), this::lost);
        } catch (IOException e) {
            if (line != null) line.close();
            return null;
        }
    }

    private void lost(Outpost closed) {
        if (outpost == closed) {
            outpost = null;
            census.reset();
        }
        stale = true;
    }
}
