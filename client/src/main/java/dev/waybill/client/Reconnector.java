package dev.waybill.client;

import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A thread that finds a channel a new socket, and lasts only until it has one or gives up. */
final class Reconnector {

    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

    private static final Set<Reason> PASSING =
            Set.of(Reason.HOST_NOT_AVAILABLE, Reason.CHANNEL_NOT_AVAILABLE, Reason.JSSE_ERROR);

    private Reconnector() {}

    static void start(ClientChannel channel, Outcome cause) {
        Thread thread = new Thread(() -> run(channel, cause), "waybill-reconnect");
        thread.setDaemon(true);
        thread.start();
        if (channel.url.embedded() != null) EmbeddedClients.reconnecting(thread, channel.url.embedded());
    }

    private static void run(ClientChannel channel, Outcome cause) {
        try {
            Link link = dialUntilDeadline(channel, cause);
            channel.adopt(link);
            warn(cause + "; reconnected to " + link.welcome().queueManager() + " at " + link.address);
        } catch (MqException | RuntimeException e) {
            boolean timedOut = e instanceof MqException failure && PASSING.contains(failure.reason());
            channel.fail(
                    timedOut
                            ? Reason.RECONNECT_TIMED_OUT.because(cause.detail() + ", and for "
                                    + channel.url.reconnectMillis() + " ms: " + e.getMessage())
                            : Reason.RECONNECT_FAILED.because(cause.detail() + ", and then: " + e.getMessage()));
        }
    }

    /** Never before the first try, since a process's first line of log takes longer than a reconnection. */
    private static void warn(String line) {
        System.getLogger(Reconnector.class.getName()).log(Level.WARNING, line);
    }

    private static Link dialUntilDeadline(ClientChannel channel, Outcome cause) throws MqException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(channel.url.reconnectMillis());
        for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(LONGEST_PAUSE_NANOS, 2 * pause)) {
            // Scattered, so that all of a queue manager's clients do not return in the same instant.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause / 2, pause));
            channel.checkOpen();
            boolean last = System.nanoTime() - deadline >= 0;
            try {
                // Only the queue manager that had a call knows its outcome, so any other is a last resort.
                return Dialler.dial(channel.url, channel.lock, other -> last || !channel.wouldStrandACall(other));
            } catch (MqException e) {
                if (last || !PASSING.contains(e.reason())) throw e;
                if (pause == 16 * FIRST_PAUSE_NANOS) warn(cause + "; reconnecting");
            }
        }
    }
}
