package dev.waybill.amqp;

import io.netty.channel.Channel;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.qpid.protonj2.types.transport.AmqpError;

/** Sends a client the heartbeats that it asks for, and notices when it falls silent. */
final class Pulse {
    private static final long SIGN_IN_MILLIS = 10_000;
    private static final long SHORTEST_TICK_MILLIS = 50;

    private final Channel socket;
    private final AmqpChannel channel;
    private final long silenceMillis;
    private Future<?> timer;
    private long silentMillis;
    private long backlogAtTick;

    /** The client has a while to sign in and open. */
    Pulse(Channel socket, AmqpChannel channel, long silenceMillis) {
        this.socket = socket;
        this.channel = channel;
        this.silenceMillis = silenceMillis;
        this.timer = awaitOpen();
    }

    /** For after a sign-in, whose delay was the queue manager's own. */
    void restart() {
        timer = awaitOpen();
    }

    /** Returns the idle timeout to ask of the client, which AMQP says should be half the real one. */
    long opened(long clientsTimeoutMillis) {
        stop();
        boolean beats = clientsTimeoutMillis > 0;
        long tickMillis = Math.max(
                SHORTEST_TICK_MILLIS, Math.min(silenceMillis / 4, beats ? clientsTimeoutMillis / 2 : Long.MAX_VALUE));
        timer = socket.eventLoop()
                .scheduleWithFixedDelay(() -> tick(tickMillis, beats), tickMillis, tickMillis, TimeUnit.MILLISECONDS);
        return silenceMillis / 2;
    }

    void heard() {
        silentMillis = 0;
    }

    void stop() {
        timer.cancel(false);
    }

    private Future<?> awaitOpen() {
        return socket.eventLoop().schedule(() -> giveUp(SIGN_IN_MILLIS), SIGN_IN_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Counting ticks, not time, means that a pause here condemns no client. */
    private void tick(long millis, boolean beats) {
        // A client that is slowly reading a backlog is alive, though its own frames go unread.
        long backlog = socket.bytesBeforeWritable();
        if (channel.isHeldBack() || (backlog > 0 && backlog != backlogAtTick)) heard();
        backlogAtTick = backlog;
        silentMillis += millis;
        if (silentMillis > silenceMillis) giveUp(silenceMillis);
        else if (beats && socket.isWritable()) channel.output.heartbeat();
    }

    private void giveUp(long millis) {
        channel.close(Refusal.error(AmqpError.RESOURCE_LIMIT_EXCEEDED, "nothing was heard for " + millis + " ms"));
    }
}
