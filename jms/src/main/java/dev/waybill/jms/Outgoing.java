package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Puts a session's asynchronous persistent sends, on a conversation of their own. Those that have gathered share a
 * commit, since a queue manager remembers only a conversation's last, and so each happens once through a lost connection.
 */
final class Outgoing {
    private static final int BATCH_MESSAGES = 1000;
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BACKLOG_BYTES = 8 << 20;

    private record Put(WaybillDestination to, Message message, int options, CompletableFuture<Void> done) {}

    private final WaybillSession carrier;
    private final OutputHandles handles;
    private final Executor thread = Completions.thread("waybill-outgoing");
    private final ArrayDeque<Put> backlog = new ArrayDeque<>();
    private long backlogBytes;
    private boolean running;
    private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    Outgoing(WaybillConnection connection) throws JMSException {
        carrier = new WaybillSession(connection, connection.conversation(), Session.AUTO_ACKNOWLEDGE, Domain.BOTH);
        handles = new OutputHandles(carrier);
    }

    /** Waits only if the backlog is full. */
    CompletableFuture<Void> add(WaybillDestination to, Message message, int options) {
        if (isFull()) await();
        Put put = new Put(to, message, options, new CompletableFuture<>());
        synchronized (this) {
            backlog.add(put);
            backlogBytes += message.length();
            last = put.done;
            if (!running) thread.execute(this::run);
            running = true;
        }
        return put.done;
    }

    /** Returns once each so far has been put or refused. Their listeners may not have been called. */
    void await() {
        if (!last.isDone()) last.exceptionally(refusal -> null).join();
    }

    void close() throws JMSException {
        carrier.close();
    }

    private synchronized boolean isFull() {
        return backlogBytes >= BACKLOG_BYTES;
    }

    private synchronized List<Put> nextBatch() {
        List<Put> batch = new ArrayList<>();
        long bytes = 0;
        while (!backlog.isEmpty() && batch.size() < BATCH_MESSAGES && bytes < BATCH_BYTES) {
            Put put = backlog.remove();
            batch.add(put);
            bytes += put.message.length();
        }
        backlogBytes -= bytes;
        running = !batch.isEmpty();
        return batch;
    }

    private void run() {
        for (List<Put> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
            try {
                if (batch.size() > 1 && putTogether(batch)) batch.forEach(put -> put.done.complete(null));
                else batch.forEach(this::putAlone);
                handles.close();
            } catch (MqException | JMSException | RuntimeException | Error e) {
                batch.forEach(put -> put.done.completeExceptionally(e));
            }
        }
    }

    /** Returns false if it is certain that none was put. */
    private boolean putTogether(List<Put> batch) throws MqException {
        try {
            for (Put put : batch) {
                int options = (put.options & ~Mqi.MQPMO_NO_SYNCPOINT) | Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE;
                handles.to(put.to).put(put.message, options);
            }
        } catch (MqException | JMSException | RuntimeException | Error refusal) {
            carrier.queueManager.backout();
            return false;
        }
        try {
            carrier.queueManager.commit();
            return true;
        } catch (MqException e) {
            if (e.reason() == Reason.BACKED_OUT) return false;
            throw e;
        }
    }

    private void putAlone(Put put) {
        try {
            handles.to(put.to).put(put.message, put.options);
            put.done.complete(null);
        } catch (MqException | JMSException refusal) {
            put.done.completeExceptionally(refusal);
        }
    }
}
