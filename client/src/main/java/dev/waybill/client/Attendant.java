package dev.waybill.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The client's one background thread. Applications' threads do their own socket I/O; this does what cannot wait for
 * their next call: late writes, heartbeats, and giving back read-ahead during a long job.
 */
final class Attendant implements Runnable {
    private static final long HURRIED_NANOS = 50_000;
    private static final long BUSY_MILLIS = 2;
    private static final long LONGEST_REST_MILLIS = 1000;

    private static @Nullable Attendant current;

    private final Selector selector;
    private final Set<ClientChannel> channels = ConcurrentHashMap.newKeySet();
    private final Queue<ClientChannel> roused = new ConcurrentLinkedQueue<>();
    private final Queue<ClientChannel> hurried = new ConcurrentLinkedQueue<>();
    private final List<ClientChannel> busy = new ArrayList<>();
    private volatile long restMillis = LONGEST_REST_MILLIS;
    private volatile long selectingMillis;

    private Attendant() throws IOException {
        selector = Selector.open();
    }

    static synchronized Attendant adopt(ClientChannel channel, int heartbeatMillis) throws IOException {
        Attendant attendant = current;
        if (attendant == null) {
            attendant = current = new Attendant();
            Thread thread = new Thread(attendant, "waybill-client");
            thread.setDaemon(true);
            thread.start();
        }
        attendant.channels.add(channel);
        attendant.restMillis = Math.min(attendant.restMillis, heartbeatMillis / 2);
        return attendant;
    }

    void release(ClientChannel channel) {
        channels.remove(channel);
    }

    /** Visits the channel every few milliseconds, until it says that it needs no more. */
    void rouse(ClientChannel channel) {
        roused.add(channel);
        if (selectingMillis > BUSY_MILLIS) selector.wakeup();
    }

    /** Flushes the channel within a fraction of a millisecond. */
    void hurry(ClientChannel channel) {
        hurried.add(channel);
        if (selectingMillis > 0) selector.wakeup();
    }

    @Override
    public void run() {
        try (selector) {
            long visitedAt = System.nanoTime();
            long checkedAt = visitedAt;
            while (true) {
                pause();
                long now = System.nanoTime();
                if (now - visitedAt >= TimeUnit.MILLISECONDS.toNanos(BUSY_MILLIS)) {
                    visitedAt = now;
                    for (ClientChannel channel; (channel = roused.poll()) != null; ) busy.add(channel);
                    busy.removeIf(channel -> !channel.attend(selector));
                    selector.selectNow(key -> ((ClientChannel) key.attachment()).readUnattended(selector));
                }
                if (now - checkedAt >= TimeUnit.MILLISECONDS.toNanos(restMillis)) {
                    checkedAt = now;
                    channels.forEach(ClientChannel::keepAlive);
                    if (retire()) return;
                }
            }
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(Attendant.class).error("The client's background thread failed", e);
        } finally {
            abandonChannels();
        }
    }

    private void pause() throws IOException {
        long millis = busy.isEmpty() ? restMillis : BUSY_MILLIS;
        // Announced before the queues are read, so that a channel added meanwhile wakes the selector.
        selectingMillis = millis;
        if (hurried.isEmpty()) {
            selector.select(
                    key -> ((ClientChannel) key.attachment()).readUnattended(selector),
                    roused.isEmpty() ? millis : BUSY_MILLIS);
        }
        selectingMillis = 0;
        if (hurried.isEmpty()) return;
        LockSupport.parkNanos(HURRIED_NANOS);
        for (int count = hurried.size(); count > 0; count--) hurried.remove().flushHurried();
    }

    private boolean retire() {
        synchronized (Attendant.class) {
            if (channels.isEmpty()) current = null;
            return channels.isEmpty();
        }
    }

    // Channels left without heartbeats or late writes would hang; ended, they report it.
    private void abandonChannels() {
        synchronized (Attendant.class) {
            if (current == this) current = null;
        }
        channels.forEach(channel -> channel.broken(new IOException("the client's background thread failed")));
    }
}
