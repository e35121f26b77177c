package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** Producers and consumers, each with a connection and a thread, which move messages for a time. */
final class Load {
    /** @param queue null for one of the load's own */
    record Shape(
            @Nullable String queue,
            int bytes,
            boolean persistent,
            int producers,
            int consumers,
            int batch,
            boolean replies,
            long millis) {}

    /** @param lost how many of those that were put never came */
    record Result(long messages, long lost, long nanos, Histogram latencies) {}

    /** Under a queue's default MAXDEPTH. */
    static final int MOST_IN_FLIGHT = 4000;

    private static final int IN_FLIGHT = 1000;
    private static final int IN_FLIGHT_BYTES = 16 << 20;
    private static final int PUT = Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE;
    private static final int WAIT_MILLIS = 100;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final String MARK = "waybillBench";

    private interface Role {
        void play(QueueManager app, String queue) throws MqException, InterruptedException;
    }

    private final UrlOption url;
    private final Shape shape;
    private final String run = UUID.randomUUID().toString();
    private final Recorder latencies = new Recorder(3);
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong received = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CountDownLatch stop = new CountDownLatch(1);
    private final CountDownLatch go = new CountDownLatch(1);
    private final CountDownLatch producing;
    private final Semaphore room;
    private volatile long progressNanos;

    Load(UrlOption url, Shape shape) {
        this.url = url;
        this.shape = shape;
        this.producing = new CountDownLatch(shape.producers);
        this.room = new Semaphore(Math.max(
                (shape.producers + shape.consumers) * shape.batch, Math.min(IN_FLIGHT, IN_FLIGHT_BYTES / shape.bytes)));
    }

    /** Any thread may end the load early. What was put is still got. */
    void stop() {
        stop.countDown();
    }

    Result run() throws Failure, MqException, InterruptedException {
        List<QueueHandle> made = new ArrayList<>();
        try (QueueManager owner = url.connect()) {
            try {
                String queue = shape.queue != null ? shape.queue : make(owner, made);
                return drive(queue, shape.replies ? make(owner, made) : "");
            } finally {
                if (shape.persistent) for (QueueHandle queue : made) queue.close(Mqi.MQCO_DELETE_PURGE);
            }
        }
    }

    /** A temporary queue is not logged, so a persistent load needs a permanent one. */
    private String make(QueueManager owner, List<QueueHandle> made) throws MqException {
        String model = shape.persistent ? "SYSTEM.DURABLE.MODEL.QUEUE" : "SYSTEM.JMS.TEMPQ.MODEL";
        QueueHandle queue = owner.openModel(model, "WAYBILL.BENCH.*", Mqi.MQOO_OUTPUT);
        made.add(queue);
        return queue.name();
    }

    private Result drive(String queue, String replyQueue) throws Failure, MqException, InterruptedException {
        List<Thread> threads = new ArrayList<>();
        try {
            for (int i = 0; i < shape.consumers; i++)
                threads.add(start("consumer-" + i, queue, this::consume, () -> {}));
            Role producer = shape.replies ? (app, to) -> request(app, to, replyQueue) : this::produce;
            for (int i = 0; i < shape.producers; i++)
                threads.add(start("producer-" + i, queue, producer, producing::countDown));
        } catch (MqException e) {
            fail(e);
        }
        long start = System.nanoTime();
        progressNanos = start;
        go.countDown();
        var _ = stop.await(shape.millis, TimeUnit.MILLISECONDS);
        stop();
        for (Thread thread : threads) thread.join();
        if (failure.get() instanceof MqException refusal) throw refusal;
        if (failure.get() != null) throw new IllegalStateException(failure.get());
        return new Result(
                received.get(), sent.get() - received.get(), progressNanos - start, latencies.getIntervalHistogram());
    }

    private Thread start(String name, String queue, Role role, Runnable ended) throws Failure, MqException {
        QueueManager app = url.connect();
        Runnable life = () -> {
            try (app) {
                go.await();
                role.play(app, queue);
            } catch (MqException | InterruptedException | RuntimeException | OutOfMemoryError e) {
                fail(e);
            } finally {
                ended.run();
            }
        };
        Thread thread = new Thread(life, name);
        thread.start();
        return thread;
    }

    private void produce(QueueManager app, String queue) throws MqException, InterruptedException {
        QueueHandle out = app.open(queue, Mqi.MQOO_OUTPUT);
        byte[] body = body();
        while (stop.getCount() > 0) {
            if (!room.tryAcquire(shape.batch, WAIT_MILLIS, TimeUnit.MILLISECONDS)) continue;
            for (int i = 0; i < shape.batch; i++) out.put(stamped(body).build(), PUT);
            app.commit();
            sent.addAndGet(shape.batch);
        }
    }

    private void request(QueueManager app, String queue, String replyQueue) throws MqException {
        QueueHandle out = app.open(queue, Mqi.MQOO_OUTPUT);
        String me = Thread.currentThread().getName();
        Receiver in = app.receiver(replyQueue, "requester = '" + me + "'");
        byte[] body = body();
        while (stop.getCount() > 0) {
            out.put(
                    stamped(body)
                            .property("requester", me)
                            .set(Field.REPLY_TO_Q, replyQueue)
                            .build(),
                    PUT);
            app.commit();
            sent.incrementAndGet();
            Delivery reply = null;
            while (reply == null && isHopeful()) reply = in.receive(WAIT_MILLIS);
            if (reply == null) return;
            arrived(reply.message());
            app.commit();
            completed(1);
        }
    }

    private void consume(QueueManager app, String queue) throws MqException {
        Receiver in = app.receiver(queue, shape.queue == null ? null : MARK + " = '" + run + "'");
        QueueHandle replies = null;
        int uncommitted = 0;
        while (true) {
            Delivery got = in.receive(WAIT_MILLIS);
            if (got != null && shape.replies) {
                Message request = got.message();
                if (replies == null)
                    replies = app.open(Objects.requireNonNull(request.get(Field.REPLY_TO_Q)), Mqi.MQOO_OUTPUT);
                replies.put(request.toBuilder().without(Field.REPLY_TO_Q).build(), PUT);
                app.commit();
                continue;
            }
            if (got != null) {
                arrived(got.message());
                uncommitted++;
            }
            boolean ending = producing.getCount() == 0;
            if (uncommitted > 0 && (got == null || ending || uncommitted == shape.batch)) {
                app.commit();
                completed(uncommitted);
                room.release(uncommitted);
                uncommitted = 0;
            }
            if (got == null && (!isHopeful() || (ending && received.get() >= sent.get()))) return;
        }
    }

    /** Someone else may be taking a named queue's messages. */
    private boolean isHopeful() {
        return failure.get() == null && (stop.getCount() > 0 || System.nanoTime() - progressNanos < PATIENCE_NANOS);
    }

    private void arrived(Message message) {
        ByteBuffer body = message.bodyView();
        latencies.recordValue(System.nanoTime() - body.getLong(body.position()));
    }

    private void completed(int messages) {
        received.addAndGet(messages);
        progressNanos = System.nanoTime();
    }

    private void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
        stop();
    }

    private byte[] body() {
        byte[] body = new byte[shape.bytes];
        new SplittableRandom(0).nextBytes(body);
        return body;
    }

    private MessageBuilder stamped(byte[] body) {
        MessageBuilder message = Message.builder()
                .persistence(shape.persistent ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT)
                .body(ByteBuffer.wrap(body).putLong(0, System.nanoTime()).array());
        // On someone else's queue, what a failed run leaves behind expires.
        return shape.queue == null ? message : message.property(MARK, run).lifetimeMillis(TimeUnit.MINUTES.toMillis(5));
    }
}
