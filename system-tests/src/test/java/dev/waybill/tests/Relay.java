package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Numbered messages pass along a row of queues, each step a unit of work by another application. The sender handles no
 * failure, and the rest believe what commit tells them. Every number must come out once, whole and in order.
 */
final class Relay {
    private static final int END = -1;
    private static final int IN_FLIGHT = 20;

    /** Leaves a small machine the time to start a member. */
    private static final int PACE_MILLIS = Integer.getInteger("waybill.paceMillis", 10);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> applications = new ArrayList<>();
    private final AtomicInteger sent = new AtomicInteger();
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile boolean stopping;

    /** There is one more URL than queues: the sender's, and one for each queue's consumer. */
    Relay(List<String> urls, List<String> queues) throws MqException {
        QueueManager sender = QueueManager.connect(urls.get(0));
        applications.add(threads.submit(() -> send(sender, queues.get(0))));
        for (int i = 0; i < queues.size(); i++) {
            QueueManager mover = QueueManager.connect(urls.get(i + 1));
            String from = queues.get(i);
            String to = i + 1 < queues.size() ? queues.get(i + 1) : null;
            applications.add(threads.submit(() -> move(mover, from, to)));
        }
    }

    /** Returns once messages that had not yet been sent have come out. */
    void awaitProgress() throws Exception {
        int enough = sent.get() + 2;
        Eventually.holds(() -> arrived.get() > enough || applications.stream().anyMatch(Future::isDone));
        for (Future<?> application : applications) {
            if (application.isDone()) application.get();
        }
    }

    /** Returns how many messages passed. */
    int finish() throws Exception {
        stopping = true;
        Eventually.holds(() -> {
            for (Future<?> application : applications) {
                if (application.isDone()) application.get();
            }
            return applications.stream().allMatch(Future::isDone);
        });
        threads.shutdown();
        assertThat(arrived).hasValue(sent.get());
        return sent.get();
    }

    private Void send(QueueManager app, String queue) throws Exception {
        try (app) {
            QueueHandle out = app.open(queue, MQOO_OUTPUT);
            while (!stopping) {
                if (sent.get() - arrived.get() < IN_FLIGHT) {
                    int n = sent.getAndIncrement();
                    out.put(Message.builder().property("n", n).body(body(n)).build());
                }
                Thread.sleep(PACE_MILLIS);
            }
            out.put(Message.builder().property("n", END).build());
        }
        return null;
    }

    private Void move(QueueManager app, String from, String to) throws MqException {
        try (app) {
            Receiver in = app.receiver(from, null);
            QueueHandle out = to == null ? null : app.open(to, MQOO_OUTPUT);
            for (int expected = 0; ; ) {
                Message message = in.receive(MQWI_UNLIMITED).message();
                if (out != null) out.put(message, MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);
                try {
                    app.commit();
                } catch (MqException e) {
                    if (e.reason() == Reason.BACKED_OUT) continue;
                    throw e;
                }
                if (message.property("n").equals(END)) return null;
                assertThat(message.property("n")).as("from " + from).isEqualTo(expected);
                assertThat(message.body()).as("from " + from).isEqualTo(body(expected++));
                if (out == null) arrived.incrementAndGet();
            }
        }
    }

    /** A few are long, and travel in pieces. */
    private static byte[] body(int n) {
        SplittableRandom random = new SplittableRandom(n);
        byte[] body = new byte[random.nextInt(n % 200 == 199 ? 512 << 10 : 8 << 10)];
        random.nextBytes(body);
        return body;
    }
}
