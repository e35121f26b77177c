package dev.waybill.server;

import dev.waybill.engine.Engine;
import dev.waybill.group.Member;
import dev.waybill.protocol.Spin;
import dev.waybill.store.Store;
import io.netty.channel.ManualIoEventLoop;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The turn of the one thread that runs the sockets, the engine and the store: read all that has come, answer it, sync
 * once for all of it, and answer again. A hand-over between threads would cost more than a verb does.
 */
final class EngineLoop {
    private static final long NEVER = Long.MAX_VALUE;
    private static final int MOST_LOOKS = 8;
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.HOURS.toNanos(1);
    private static final long SPIN_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    private final ManualIoEventLoop io;
    private final Inbox inbox;
    private final Store store;
    private final Engine engine;
    private final Channels channels;
    private @Nullable Member member;
    private final Spin spin = new Spin(SPIN_NANOS);
    private final long originNanos = System.nanoTime();

    EngineLoop(ManualIoEventLoop io, Inbox inbox, Store store, Channels channels) {
        this.io = io;
        this.inbox = inbox;
        this.store = store;
        this.engine = store.engine();
        this.channels = channels;
    }

    void alsoDrive(Member joining) {
        member = joining;
    }

    void runUntil(BooleanSupplier done) {
        runUntil(done, NEVER);
    }

    void runUntil(BooleanSupplier done, long timeoutMillis) {
        long start = readClock();
        long timeoutNanos = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        for (long now = start; !done.getAsBoolean() && now - start < timeoutNanos; ) {
            long wait = Math.min(nanosUntilDue(), timeoutNanos - (now - start));
            if (wait == 0 || !inbox.isEmpty()) io.runNow();
            else if (channels.isCrowded() || member != null) sleep(wait);
            else spin.await(() -> io.runNow() > 0, () -> sleep(wait));
            if (channels.isThronged() && store.nanosUntilDue() == 0) gatherStragglers();
            now = readClock();
            inbox.runWaiting();
            engine.runDue();
            if (member != null) {
                member.applyCommitted();
                member.runDue();
            }
            channels.flush();
            store.runDue();
            if (!inbox.isEmpty()) {
                inbox.runWaiting();
                if (member != null) member.runDue();
                channels.flush();
            }
            channels.setCongested(store.isCongested() || (member != null && member.isCongested()));
        }
    }

    /** A sync idles every client that is not in it, so those that are about to call are given the processor first. */
    @SuppressWarnings("ThreadPriorityCheck")
    private void gatherStragglers() {
        int looks = 0;
        do {
            Thread.yield();
        } while (io.runNow() > 0 && ++looks < MOST_LOOKS);
    }

    private long nanosUntilDue() {
        long own = Math.min(Math.min(engine.nanosUntilDue(), store.nanosUntilDue()), channels.nanosUntilDue());
        return member == null ? own : Math.min(own, member.nanosUntilDue());
    }

    private boolean sleep(long nanos) {
        return io.run(Math.min(nanos, LONGEST_SLEEP_NANOS)) > 0;
    }

    /** Tells the engine and the store the time. */
    long readClock() {
        long now = System.nanoTime();
        long wallMillis = System.currentTimeMillis();
        engine.setTime(wallMillis, now - originNanos);
        if (member != null) member.setTime(wallMillis, now - originNanos, now);
        store.setTime(now);
        return now;
    }
}
