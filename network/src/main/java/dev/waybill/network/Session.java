package dev.waybill.network;

import dev.waybill.engine.Caller;
import dev.waybill.engine.Definition;
import dev.waybill.network.Transmission.Goodbye;
import dev.waybill.network.Transmission.Heartbeat;
import dev.waybill.network.Transmission.News;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection of one channel. Whatever happens to it is queued and run in turn, outside the engine's answers, in
 * which no verb may be made.
 */
final class Session implements Wire.Listener {
    /** What the connection is for, once the two ends know each other. */
    interface Role {
        /** Throws a {@link MalformedException} at a frame that is out of place. */
        void receive(Transmission frame);

        /** Once a second. */
        default void tick() {}

        boolean isRunning();

        default long removed() {
            return 0;
        }

        /** Ends the session once what is under way has been settled. */
        void finish(Outcome why);

        /** The connection is over. Runs the task once the engine has done with all its work. */
        default void release(Runnable then) {
            then.run();
        }

        default void describe(Map<String, Object> status) {}
    }

    /** However long HBINT is, since a heartbeat costs nothing and a dead link otherwise holds messages up for minutes. */
    private static final int HEARTBEAT_SECONDS = 5;

    private static final int SILENT_SECONDS = 30;
    private static final int KEPT_BYTES = 512 << 10;

    final Node node;
    final Definition channel;
    final Caller caller;
    final long startedMillis;
    String partner = "";
    long bytesSent;
    long bytesReceived;

    private final Consumer<Outcome> whenEnded;
    private final ArrayDeque<Runnable> events = new ArrayDeque<>();
    private final Encoder output = new Encoder(256);
    private @Nullable Wire wire;
    private Role role;
    private boolean draining;
    private boolean over;
    private boolean released;
    private boolean held;
    private int ticks;
    private int silentTicks;

    /** {@code whenEnded} runs once, when nothing of it is left in the engine. */
    Session(Node node, Definition channel, Caller caller, Consumer<Outcome> whenEnded) {
        this.node = node;
        this.channel = channel;
        this.caller = caller;
        this.whenEnded = whenEnded;
        this.startedMillis = node.agents().nowMillis();
        this.role = new Idle(this, frame -> {
            throw unexpected();
        });
    }

    static MalformedException unexpected() {
        return new MalformedException("a frame out of its place");
    }

    void attach(Wire connected) {
        wire = connected;
        node.agents().after(1000, this::tick);
    }

    /** The two ends know each other. */
    void meet(String queueManager) {
        partner = queueManager;
        node.repository().join(this);
    }

    void play(Role next) {
        role = next;
    }

    Role role() {
        return role;
    }

    boolean isOver() {
        return over;
    }

    boolean isReleased() {
        return released;
    }

    /** The task is dropped if the session is over by then. */
    void post(Runnable task) {
        always(() -> {
            if (!over) task.run();
        });
    }

    void always(Runnable task) {
        if (events.isEmpty() && !draining) node.agents().after(0, this::drain);
        events.add(task);
    }

    void later(long millis, Runnable task) {
        node.agents().after(millis, () -> post(task));
    }

    void send(Transmission frame) {
        if (wire == null || over) return;
        bytesSent += TransmissionCodec.encode(frame, output).size();
        wire.send(output.view());
        output.clear(KEPT_BYTES);
    }

    void hold(boolean now) {
        if (wire != null && now != held) wire.hold(now);
        held = now;
    }

    /** Tells the other end why, and hangs up. */
    void end(Outcome why) {
        send(new Goodbye(why));
        hangUp(why);
    }

    @Override
    public void frame(ByteBuffer bytes) {
        bytesReceived += bytes.remaining();
        try {
            Transmission frame = TransmissionCodec.decode(bytes);
            post(() -> receive(frame));
        } catch (MalformedException e) {
            post(() -> refuse(e));
        }
    }

    @Override
    public void heard() {
        silentTicks = 0;
    }

    @Override
    public void closed(Outcome why) {
        post(() -> hangUp(why));
    }

    private void receive(Transmission frame) {
        try {
            if (frame instanceof Goodbye goodbye)
                hangUp(goodbye.why()
                        .reason()
                        .because((partner.isEmpty() ? "the other end" : partner) + " said: "
                                + goodbye.why().detail()));
            else if (frame instanceof News news) node.repository().hear(news.advert(), this);
            else role.receive(frame);
        } catch (MalformedException e) {
            refuse(e);
        }
    }

    private void refuse(MalformedException e) {
        end(Reason.CONNECTION_BROKEN.because(node.name() + " received " + e.getMessage()));
    }

    private void hangUp(Outcome why) {
        if (over) return;
        over = true;
        if (wire != null) wire.close();
        node.repository().leave(this);
        role.release(() -> {
            released = true;
            whenEnded.accept(why);
        });
    }

    private void drain() {
        draining = true;
        while (!events.isEmpty()) events.remove().run();
        draining = false;
    }

    /** Counting ticks, not time, means that a pause here condemns nobody. */
    private void tick() {
        if (over) return;
        node.agents().after(1000, this::tick);
        post(() -> {
            if (!held && ++silentTicks > SILENT_SECONDS)
                end(Reason.CONNECTION_BROKEN.because("nothing was heard for " + SILENT_SECONDS + " s"));
            else if (++ticks % HEARTBEAT_SECONDS == 0 && !partner.isEmpty()) send(new Heartbeat(role.removed()));
            if (!over) role.tick();
        });
    }

    /** Moves no messages. */
    record Idle(Session session, Consumer<Transmission> handler) implements Role {
        @Override
        public void receive(Transmission frame) {
            if (!(frame instanceof Heartbeat)) handler.accept(frame);
        }

        @Override
        public boolean isRunning() {
            return !session.partner.isEmpty();
        }

        @Override
        public void finish(Outcome why) {
            session.end(why);
        }
    }
}
