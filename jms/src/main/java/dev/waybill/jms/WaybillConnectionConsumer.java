package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Watches a queue or a subscription, and starts a server session whenever it has a message. */
final class WaybillConnectionConsumer implements ConnectionConsumer {
    private static final GetOptions WATCH = GetOptions.of(Mqi.MQGMO_BROWSE_FIRST | Mqi.MQGMO_ACCEPT_TRUNCATED_MSG)
            .intoBufferOf(0)
            .waiting(Mqi.MQWI_UNLIMITED);
    private static final AtomicInteger THREADS = new AtomicInteger();

    private final WaybillSession session;
    private final Feed feed;
    private final ServerSessionPool pool;
    private final int maxMessages;
    private final QueueHandle watched;
    private final Thread thread = new Thread(this::watch, "waybill-connection-consumer-" + THREADS.incrementAndGet());
    private final AtomicBoolean closed = new AtomicBoolean();

    private WaybillConnectionConsumer(WaybillSession session, Feed feed, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        this.session = session;
        this.feed = feed;
        this.pool = pool;
        this.maxMessages = maxMessages;
        try {
            watched = feed.destination() instanceof WaybillQueue queue
                    ? session.open(queue, Mqi.MQOO_BROWSE, feed.selector())
                    : feed.subscribe(session);
        } catch (MqException e) {
            throw Failures.of(e);
        }
        if (feed.destination().isTemporary()) session.connection.holdings().addConsumer(feed.destination());
    }

    static WaybillConnectionConsumer start(
            WaybillConnection connection, Feed feed, @Nullable ServerSessionPool pool, int maxMessages)
            throws JMSException {
        if (pool == null) throw new JMSException("the server session pool is null");
        if (maxMessages < 1) throw new JMSException("maxMessages must be at least 1, not " + maxMessages);
        WaybillSession session = connection.createSession();
        try {
            var consumer = new WaybillConnectionConsumer(session, feed, pool, maxMessages);
            consumer.thread.setDaemon(false);
            consumer.thread.start();
            return consumer;
        } catch (JMSException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        if (closed.get()) throw Failures.closed("connection consumer");
        return pool;
    }

    @Override
    public void close() throws JMSException {
        if (closed.getAndSet(true)) return;
        session.connection.forget(this);
        if (feed.destination().isTemporary()) session.connection.holdings().removeConsumer(feed.destination());
        // The thread may be waiting in the pool, where nothing else can reach it.
        if (thread != Thread.currentThread()) thread.interrupt();
        session.close();
    }

    private void watch() {
        String lastReported = "";
        while (!closed.get() && !session.gate.isClosed()) {
            try {
                if (watched.get(WATCH) != null && awaitStart()) dispatch();
                lastReported = "";
            } catch (InterruptedException e) {
                return;
            } catch (MqException | JMSException | ExecutionException | RuntimeException e) {
                if (closed.get() || session.gate.isClosed() || session.connection.isLost()) return;
                JMSException failure =
                        Failures.ofAny(e instanceof ExecutionException ? Objects.requireNonNull(e.getCause()) : e);
                if (!failure.toString().equals(lastReported)) session.connection.report(failure);
                lastReported = failure.toString();
                session.gate.rest(Listeners.RETRY_NANOS);
            }
        }
    }

    private boolean awaitStart() {
        if (!session.gate.enter(DeliveryGate.FOREVER, closed::get)) return false;
        session.gate.leave();
        return true;
    }

    /** Waits until the message has been taken, since the next look would otherwise find it again. */
    private void dispatch() throws JMSException, MqException, InterruptedException, ExecutionException {
        var taken = new CompletableFuture<Boolean>();
        // A subscription has selected already, and its queue may be another after a reconnection.
        var load = feed.destination() instanceof WaybillQueue queue
                ? new SessionLoads.Load(queue, queue.name, feed.selector(), maxMessages, taken)
                : new SessionLoads.Load(
                        feed.destination(),
                        Objects.requireNonNull(watched.inquire().get("QUEUE")),
                        null,
                        maxMessages,
                        taken);
        ServerSession server = pool.getServerSession();
        try {
            start(server, load);
            taken.get();
        } finally {
            taken.complete(false);
        }
    }

    private void start(ServerSession server, SessionLoads.Load load) throws JMSException {
        try {
            if (!(server.getSession() instanceof WaybillSession worker))
                throw new JMSException("a server session must give the Waybill session itself, not a wrapper");
            if (!closed.get()) worker.loads().add(load);
        } finally {
            // Even with no load, since only a start gives a server session back to its pool.
            server.start();
        }
    }
}
