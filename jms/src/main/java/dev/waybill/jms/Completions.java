package dev.waybill.jms;

import dev.waybill.client.MqException;
import dev.waybill.client.PendingPut;
import jakarta.jms.CompletionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A session's asynchronous sends. One thread, which lasts while there are any, calls their listeners in order. */
final class Completions {
    private static final AtomicInteger THREADS = new AtomicInteger();

    private final ThreadPoolExecutor executor = new ThreadPoolExecutor(
            0,
            1,
            200,
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            task -> new Thread(task, "waybill-completions-" + THREADS.incrementAndGet()));

    private volatile @Nullable Thread calling;
    private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    /** With no {@code put}, the send is already as complete as a synchronous one would be. */
    synchronized void add(@Nullable PendingPut put, Message message, CompletionListener listener) {
        last = CompletableFuture.runAsync(() -> complete(put, message, listener), executor);
    }

    void checkNotInListener() throws JMSException {
        if (calling == Thread.currentThread()) {
            throw new IllegalStateException(
                    "a completion listener must not commit, roll back or close its own producer, session or connection");
        }
    }

    void await() throws JMSException {
        checkNotInListener();
        // A listener may itself send.
        do last.join();
        while (!last.isDone());
    }

    private void complete(@Nullable PendingPut put, Message message, CompletionListener listener) {
        calling = Thread.currentThread();
        try {
            try {
                if (put != null) put.await();
            } catch (MqException e) {
                listener.onException(message, Failures.of(e));
                return;
            }
            listener.onCompletion(message);
        } catch (RuntimeException | Error e) {
            Failures.log("A completion listener failed on " + message, e);
        } finally {
            calling = null;
        }
    }
}
