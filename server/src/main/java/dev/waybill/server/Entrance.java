package dev.waybill.server;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.channel.Channel;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A {@link FrontDoor}'s way into the queue manager. Only {@link #execute} may be called from another thread. */
public final class Entrance implements Executor {
    private final String queueManager;
    private final Executor engineThread;
    private ServerChannel.@Nullable Shared shared;
    private Outcome state;

    Entrance(String queueManager, Executor engineThread) {
        this.queueManager = queueManager;
        this.engineThread = engineThread;
        this.state = Reason.Q_MGR_NOT_AVAILABLE.because(queueManager + " is starting; try again shortly");
    }

    /** Whether the client at the other end has used TLS. */
    public static boolean isEncrypted(Channel socket) {
        return TlsDetector.sessionOf(socket) != null;
    }

    public String queueManager() {
        return queueManager;
    }

    /** Whether a client that asks for this name may be served here: it is this queue manager's, or its group's. */
    public boolean answersTo(String name) {
        return name.equals(queueManager)
                || (!name.isEmpty() && name.equals(shared().agents().objects.groupName()));
    }

    /** Fails during the start and the stop, when a sign-in would. */
    public Outcome state() {
        return state;
    }

    /** Whether it can do all its work: it is serving, and each structure of its group has a leader. */
    public boolean isReady() {
        return !state.failed()
                && shared().agents().objects.structureStatus().stream().noneMatch(row -> "".equals(row.get("LEADER")));
    }

    /** Whether a password or another secret may cross this socket, as PLAINPWD has it. Not during the start. */
    public boolean mayCarrySecrets(Channel socket) {
        return shared().signIn().mayCarrySecrets(socket);
    }

    /** A client, which has yet to sign in. Not during the start. */
    public Connection connect(Connection.Peer peer) {
        return new Connection(shared(), peer);
    }

    /** Runs verbs later in this turn, or in the next. As with {@link #run}, a failure stops the queue manager. */
    @Override
    public void execute(Runnable verbs) {
        engineThread.execute(verbs);
    }

    /**
     * Runs verbs now, after telling the engine the time. Whatever they throw stops the queue manager, since the engine
     * may be half way through a change, so check a client's input first. Never call this from within an answer.
     */
    public void run(Runnable verbs) {
        try {
            shared().readClock().run();
            verbs.run();
        } catch (RuntimeException | Error e) {
            shared().fatal().accept(e);
        }
    }

    /** While true the disk is behind, and no more puts should be read. {@link Connection.Peer#regulate} follows a change. */
    public boolean isCongested() {
        return shared != null && shared.channels().isCongested();
    }

    void open(ServerChannel.Shared parts) {
        shared = parts;
        state = Outcome.OK;
    }

    void close(Outcome why) {
        state = why;
    }

    private ServerChannel.Shared shared() {
        return Objects.requireNonNull(shared, "the queue manager is still starting");
    }
}
