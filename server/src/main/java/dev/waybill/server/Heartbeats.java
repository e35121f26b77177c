package dev.waybill.server;

import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.channel.Channel;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Ends a client's connection if it does not sign in soon, or later falls silent. */
final class Heartbeats {
    private static final int SIGN_IN_MILLIS = 10_000;
    private static final int SHORTEST_MILLIS = 100;

    private final Channel socket;
    private final BooleanSupplier heldBack;
    private final Consumer<Outcome> dismiss;
    private @Nullable Future<?> timer;
    private int silentTicks;
    private long backlogAtTick;

    /** @param heldBack whether its frames go unread through no fault of the client's */
    Heartbeats(Channel socket, BooleanSupplier heldBack, Consumer<Outcome> dismiss) {
        this.socket = socket;
        this.heldBack = heldBack;
        this.dismiss = dismiss;
    }

    void awaitSignIn() {
        Runnable tooLate =
                () -> dismiss.accept(Reason.CONNECTION_BROKEN.because("no sign-in within " + SIGN_IN_MILLIS + " ms"));
        timer = socket.eventLoop().schedule(tooLate, SIGN_IN_MILLIS, TimeUnit.MILLISECONDS);
    }

    void start(int intervalMillis, Runnable beat) {
        long tickMillis = Math.max(SHORTEST_MILLIS, intervalMillis) / 2;
        timer = socket.eventLoop()
                .scheduleWithFixedDelay(() -> tick(beat), tickMillis, tickMillis, TimeUnit.MILLISECONDS);
    }

    void heard() {
        silentTicks = 0;
    }

    void stop() {
        if (timer != null) timer.cancel(false);
    }

    /** Twice in each interval. Counting ticks, not time, means that a pause here condemns no client. */
    private void tick(Runnable beat) {
        // A client that is slowly reading a backlog is alive, though its heartbeats go unread.
        long backlog = socket.bytesBeforeWritable();
        if (backlog > 0 && backlog != backlogAtTick) silentTicks = 0;
        backlogAtTick = backlog;
        if (!heldBack.getAsBoolean() && ++silentTicks > 2 * Limits.SILENT_HEARTBEATS) {
            LoggerFactory.getLogger(Heartbeats.class)
                    .warn("Ended the connection from {}, which had fallen silent", socket.remoteAddress());
            dismiss.accept(Reason.CONNECTION_BROKEN.because("the queue manager heard no heartbeat; connect again"));
        } else if (socket.isWritable()) {
            beat.run();
        }
    }
}
