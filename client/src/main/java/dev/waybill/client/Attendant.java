package dev.waybill.client;

import dev.waybill.protocol.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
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

/**
 * The client's one background thread. Applications' threads do their own socket I/O; this does what cannot wait for
 * their next call: late writes, heartbeats, and giving back read-ahead during a long job.
 */
final class Attendant implements Runnable {
    private static final long HURRIED_NANOS = 50_000;
    private static final long BUSY_MILLIS = 2;
    private static final int MOST_NAPS = 5;
    private static final long LONGEST_REST_MILLIS = 1000;

    private static @Nullable Attendant current;

    final Selector selector;
    private final Thread thread = new Thread(this, "waybill-client");
    private final Queue<Link> arrivals = new ConcurrentLinkedQueue<>();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Queue<Link> roused = new ConcurrentLinkedQueue<>();
    private final Queue<Link> hurried = new ConcurrentLinkedQueue<>();
    private final List<Link> busy = new ArrayList<>();
    private volatile long restMillis = LONGEST_REST_MILLIS;
    private volatile long selectingMillis;
    private volatile boolean retired;
    private volatile boolean resting;
    private int naps;

    private Attendant() throws IOException {
        selector = Selector.open();
    }

    static synchronized Attendant adopt(Link link, int heartbeatMillis) throws IOException {
        Attendant attendant = current;
        if (attendant == null || attendant.retired) {
            attendant = current = new Attendant();
            attendant.thread.setDaemon(true);
            attendant.thread.start();
        }
        attendant.links.add(link);
        if (attendant.resting) LockSupport.unpark(attendant.thread);
        attendant.restMillis = Math.min(attendant.restMillis, heartbeatMillis / 2);
        return attendant;
    }

    /** Ends the thread now if it has no link, where it would otherwise linger in case of another. */
    static void retireIfIdle() {
        Attendant attendant;
        synchronized (Attendant.class) {
            attendant = current;
            if (attendant == null || !attendant.retire()) return;
        }
        attendant.selector.wakeup();
        LockSupport.unpark(attendant.thread);
        Threads.join(attendant.thread);
    }

    /** Reads a link that no selector can watch. */
    void arrived(Link link) {
        arrivals.add(link);
        selector.wakeup();
    }

    /** For a link whose wire has been closed. */
    void release(Link link) {
        links.remove(link);
        if (links.isEmpty() && selectingMillis > BUSY_MILLIS) selector.wakeup();
    }

    /** Visits the link every few milliseconds, until it says that it needs no more. */
    void rouse(Link link) {
        roused.add(link);
        if (selectingMillis > BUSY_MILLIS) selector.wakeup();
    }

    /** Flushes the link within a fraction of a millisecond. */
    void hurry(Link link) {
        hurried.add(link);
        if (selectingMillis > 0) selector.wakeup();
    }

    @Override
    public void run() {
        try (selector) {
            long visitedAt = System.nanoTime();
            long checkedAt = visitedAt;
            while (!retired) {
                pause();
                long now = System.nanoTime();
                if (now - visitedAt >= TimeUnit.MILLISECONDS.toNanos(BUSY_MILLIS)) {
                    visitedAt = now;
                    for (Link link; (link = roused.poll()) != null; ) busy.add(link);
                    busy.removeIf(link -> !link.attend());
                    selector.selectNow(key -> ((Link) key.attachment()).readUnattended());
                }
                if (now - checkedAt >= TimeUnit.MILLISECONDS.toNanos(restMillis)) {
                    checkedAt = now;
                    links.forEach(Link::keepAlive);
                    if (retire()) return;
                }
            }
        } catch (IOException | UncheckedIOException e) {
            System.getLogger(Attendant.class.getName()).log(Level.ERROR, "The client's background thread failed", e);
        } finally {
            abandonLinks();
        }
    }

    private void pause() throws IOException {
        if (links.isEmpty()) {
            pauseWithNoLink();
            return;
        }
        naps = 0;
        long millis = busy.isEmpty() ? restMillis : BUSY_MILLIS;
        // Announced before the queues are read, so that a link added meanwhile wakes the selector.
        selectingMillis = millis;
        if (hurried.isEmpty() && arrivals.isEmpty() && !links.isEmpty()) {
            selector.select(key -> ((Link) key.attachment()).readUnattended(), roused.isEmpty() ? millis : BUSY_MILLIS);
        }
        selectingMillis = 0;
        for (int count = arrivals.size(); count > 0; count--) arrivals.remove().readUnattended();
        if (hurried.isEmpty()) return;
        LockSupport.parkNanos(HURRIED_NANOS);
        for (int count = hurried.size(); count > 0; count--) hurried.remove().flushHurried();
    }

    /** Not in the selector, where a JVM that is exiting would wait 300 ms for this thread. */
    private void pauseWithNoLink() throws IOException {
        // This lets go of the closed sockets.
        selector.selectNow(_ -> {});
        // Naps first, so that an application which keeps connecting need not wake it each time.
        resting = ++naps > MOST_NAPS;
        if (links.isEmpty() && !retired)
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(resting ? restMillis : BUSY_MILLIS));
        resting = false;
    }

    private boolean retire() {
        synchronized (Attendant.class) {
            if (links.isEmpty()) retired = true;
            return retired;
        }
    }

    // Links left without heartbeats or late writes would hang; ended, they report it.
    private void abandonLinks() {
        synchronized (Attendant.class) {
            retired = true;
        }
        links.forEach(link -> link.broken(new IOException("the client's background thread failed")));
    }
}
