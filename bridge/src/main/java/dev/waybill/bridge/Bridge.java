package dev.waybill.bridge;

import dev.waybill.client.MqException;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Names;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import javax.transaction.xa.XAException;

/** Moves messages between Waybill and another provider, on a thread for each route, and reconnects by itself. */
public final class Bridge {
    /**
     * One queue's messages.
     *
     * @param inbound whether they come to Waybill
     * @param to blank for replies, each of which goes where its request asked
     */
    public record Route(boolean inbound, String from, String to) {
        boolean isForReplies() {
            return to.isEmpty();
        }

        /** The name of a route's queue of decisions is made from this, so it never changes. */
        @Override
        public String toString() {
            return (inbound ? "in " : "out ") + from + " to " + (isForReplies() ? "requesters" : to);
        }
    }

    /** Called on the routes' threads. */
    public interface Observer {
        void connected(Route route);

        /** Once for each new cause. */
        void retrying(Route route, String why);
    }

    private static final int LONGEST_NAME = 24;
    private static final long RETRY_MILLIS = 500;

    /** A route may be waiting for a side that is down. Leaving it is as safe as a kill. */
    private static final long STOP_NANOS = TimeUnit.SECONDS.toNanos(3);

    final Provider provider;
    final OwnQueues queues;
    final String farReplies;

    private final List<Route> routes;
    private final Observer observer;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Map<Route, String> troubles = new ConcurrentHashMap<>();
    private final Map<Route, Thread> threads = new LinkedHashMap<>();
    private final CompletableFuture<BridgeException> failure = new CompletableFuture<>();
    private final LongAdder moved = new LongAdder();

    /** {@code farReplies} is the queue of the other side's on which its applications are to reply. */
    public Bridge(String name, String url, Provider provider, List<Route> routes, String farReplies, Observer observer)
            throws BridgeException {
        if (name.length() > LONGEST_NAME || Names.check(name).failed())
            throw new BridgeException(
                    "a bridge's name has up to " + LONGEST_NAME + " of the characters that a queue's may");
        this.provider = provider;
        this.queues = new OwnQueues(url, name);
        this.farReplies = farReplies;
        this.routes = routes.stream().distinct().toList();
        this.observer = observer;
        for (Route route : this.routes) {
            if (this.routes.stream()
                    .anyMatch(next ->
                            next.inbound != route.inbound && next.from.equals(route.to) && next.to.equals(route.from)))
                throw new BridgeException("messages would go round for ever between " + route.from + " and " + route.to
                        + "; bridge a queue one way");
        }
    }

    /** Returns, with how many messages were moved, after {@link #stop}. */
    public long run() throws BridgeException, InterruptedException {
        try {
            for (Route route : routes) start(route);
            for (Route route : routes)
                start(route.inbound ? new Route(false, queues.replies(), "") : new Route(true, farReplies, ""));

            stopped.await();
        } finally {
            stop();
            long deadline = System.nanoTime() + STOP_NANOS;
            for (Thread thread : threads.values()) TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
        if (failure.isDone()) throw failure.join();
        return moved.sum();
    }

    /** Each route has a moment to finish its batch. Any thread may call this. */
    public void stop() {
        stopped.countDown();
    }

    boolean isRunning() {
        return stopped.getCount() > 0;
    }

    /** Returns false if the bridge has been stopped. */
    boolean pauseAfter(Route route, Exception cause) throws InterruptedException {
        String why = cause instanceof XAException xa && xa.getMessage() == null
                ? "XA error " + xa.errorCode
                : Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        if (!why.equals(troubles.put(route, why)) && isRunning()) observer.retrying(route, why);
        return !stopped.await(RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void start(Route route) {
        threads.computeIfAbsent(route, first -> {
            Thread thread = new Thread(() -> serve(route), "waybill-bridge");
            thread.setContextClassLoader(provider.loader);
            thread.setDaemon(true);
            thread.start();
            return thread;
        });
    }

    private void serve(Route route) {
        try {
            while (isRunning()) {
                try {
                    cross(route);
                } catch (JMSException | XAException | MqException | RuntimeException e) {
                    var _ = pauseAfter(route, e);
                }
            }
        } catch (BridgeException e) {
            failure.complete(e);
        } catch (InterruptedException | LinkageError e) {
            failure.complete(new BridgeException(route + ": " + e + "; check --jars"));
        } finally {
            stop();
        }
    }

    private void cross(Route route)
            throws JMSException, XAException, MqException, BridgeException, InterruptedException {
        for (String queue : List.of(queues.tickets(), queues.replies(), queues.strays())) {
            var _ = queues.ensure(queue, false);
        }
        try (Connection near = new WaybillConnectionFactory(queues.url()).createConnection();
                Connection far = provider.connect()) {
            Crossing crossing = new Crossing(this, route, near, far);
            if (troubles.remove(route) != null || !route.isForReplies()) observer.connected(route);
            try {
                while (isRunning()) moved.add(crossing.moveSome());
            } catch (BridgeException e) {
                crossing.giveBack();
                throw e;
            }
        }
    }
}
