package dev.waybill.jms;

import jakarta.jms.CompletionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A session's asynchronous sends. One thread, which lasts while there are any, calls their listeners in order. */
final class Completions {
    private static final AtomicInteger THREADS = new AtomicInteger();

    private final Executor executor = thread("waybill-completions");

    private volatile @Nullable Thread calling;
    private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    /** Runs tasks in order, on a thread that ends when there are none. */
    static Executor thread(String name) {
        return new ThreadPoolExecutor(
                0,
                1,
                200,
                TimeUnit.MILLISECONDS,
                new LinkedBlockingQueue<>(),
                task -> new Thread(task, name + "-" + THREADS.incrementAndGet()));
    }

    /** With no {@code put}, the send is already as complete as a synchronous one would be. */
    synchronized void add(@Nullable CompletableFuture<Void> put, Message message, CompletionListener listener) {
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

    private void complete(@Nullable CompletableFuture<Void> put, Message message, CompletionListener listener) {
        calling = Thread.currentThread();
        try {
            try {
                if (put != null) put.join();
            } catch (CompletionException e) {
                listener.onException(message, Failures.ofAny(Objects.requireNonNull(e.getCause())));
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
