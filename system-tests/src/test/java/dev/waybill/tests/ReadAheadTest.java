package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Read-ahead never hoards, whether a consumer is new or has just been fast. */
class ReadAheadTest {
    private final List<QueueManager> apps = new ArrayList<>();
    private LocalQueueManager manager;
    private QueueManager sender;

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        manager = new LocalQueueManager(data);
        manager.mqsc("DEFINE QLOCAL(JOBS) DEFPSIST(NO)");
        sender = connect();
    }

    @AfterEach
    void stop() throws MqException {
        for (QueueManager app : apps) app.close();
        manager.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3000})
    void threeLongJobsGoToThreeConsumersThatStartOneAfterAnother(int quickJobsFirst) throws Exception {
        send(quickJobsFirst + 3);
        Receiver first = connect().receiver("JOBS", null);
        for (int n = 0; n <= quickJobsFirst; n++)
            assertThat(number(first.receive(MQWI_UNLIMITED))).isEqualTo(n);

        // The first is now in its long job, and never comes back.
        for (int n = 1; n <= 2; n++) {
            Delivery job = connect().receiver("JOBS", null).receive(MQWI_UNLIMITED);
            assertThat(number(job)).isEqualTo(quickJobsFirst + n);
            assertThat(job.redelivered()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3000})
    void anUrgentMessageOvertakesASlowConsumersBacklogWithinTwoMessages(int quickJobsFirst) throws Exception {
        send(quickJobsFirst + 3000);
        Receiver consumer = connect().receiver("JOBS", null);
        for (int n = 0; n < quickJobsFirst; n++) consumer.receive(MQWI_UNLIMITED);

        sender.put1("JOBS", Message.builder().property("n", -1).priority(9).build(), MQPMO_NONE);

        List<Integer> next = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Thread.sleep(10);
            next.add(number(consumer.receive(MQWI_UNLIMITED)));
        }
        assertThat(next.subList(0, 2)).contains(-1);
        assertThat(next).containsExactlyInAnyOrder(-1, quickJobsFirst, quickJobsFirst + 1);
    }

    @Test
    void aBackoutReplaysInOrderAndCountsOnlyWhatWasReceived() throws Exception {
        send(2000);
        QueueManager app = connect();
        Receiver consumer = app.receiver("JOBS", null);
        for (int n = 0; n < 1000; n++) consumer.receive(MQWI_UNLIMITED);

        app.backout();

        for (int n = 0; n < 2000; n++) {
            Delivery again = consumer.receive(0);
            assertThat(number(again)).isEqualTo(n);
            assertThat(again.backoutCount()).isEqualTo(n < 1000 ? 1 : 0);
        }
        assertThat(consumer.receive(0)).isNull();
    }

    @Test
    void aLazyAcknowledgementReachesTheQueueManagerWithNoFurtherCall() throws Exception {
        send(1000);
        QueueManager app = connect();
        Receiver consumer = app.receiver("JOBS", null);
        for (int n = 0; n < 500; n++) {
            consumer.receive(MQWI_UNLIMITED);
            app.acknowledgeLazily();
        }

        Eventually.holds(
                () -> manager.mqsc("DISPLAY QSTATUS(JOBS) ALL").matches("(?s).*CURDEPTH\\(500\\).*UNCOM\\(NO\\).*"));
    }

    @Test
    void aLazyAcknowledgementDoesNotCommitALaterPut() throws Exception {
        manager.mqsc("DEFINE QLOCAL(OTHER)");
        send(1000);
        QueueManager app = connect();
        Receiver consumer = app.receiver("JOBS", null);
        for (int n = 0; n < 500; n++) {
            consumer.receive(MQWI_UNLIMITED);
            app.acknowledgeLazily();
        }

        app.put1("OTHER", Message.ofText("backed out"), MQPMO_SYNCPOINT);
        app.backout();

        assertThat(manager.status("OTHER", "CURDEPTH")).isZero();
        assertThat(manager.status("JOBS", "CURDEPTH")).isEqualTo(500);
    }

    @Test
    void aReceiveWithNoWaitReturnsAfterAnUnlimitedWaitOnSeveralQueues() throws Exception {
        manager.mqsc("DEFINE QLOCAL(EMPTY)");
        send(1);
        QueueManager app = connect();
        Receiver empty = app.receiver("EMPTY", null);
        app.receiveAny(List.of(empty, app.receiver("JOBS", null)));

        assertThat(empty.receive(0)).isNull();
    }

    /** Each ends with all six wanting the last message. */
    @RepeatedTest(10)
    void erraticConsumersOnOneSocketEachGetEveryMessageOnceBetweenThem() throws Exception {
        int total = 3000;
        ConcurrentLinkedQueue<Integer> done = new ConcurrentLinkedQueue<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        try (ClientChannel channel = ClientChannel.open(ClientUrl.parse(manager.url()))) {
            List<Future<Void>> consumers = new ArrayList<>();
            for (int seed = 0; seed < 6; seed++) {
                consumers.add(threads.submit(erratic(channel.conversation(), new Random(seed), done)));
            }
            send(total);
            Eventually.holds(() -> done.size() >= total || consumers.stream().anyMatch(Future::isDone));
            threads.shutdownNow();
            for (Future<Void> consumer : consumers) consumer.get();
        }

        assertThat(done.stream().sorted().toList())
                .isEqualTo(IntStream.range(0, total).boxed().toList());
    }

    private static Callable<Void> erratic(QueueManager app, Random random, ConcurrentLinkedQueue<Integer> done) {
        return () -> {
            Receiver consumer = app.receiver("JOBS", random.nextBoolean() ? null : "n >= 0");
            List<Integer> uncommitted = new ArrayList<>();
            while (!Thread.currentThread().isInterrupted()) {
                Delivery got = consumer.receive(random.nextInt(3));
                if (got != null) uncommitted.add(number(got));
                int choice = random.nextInt(1000);
                if (choice == 0) {
                    LockSupport.parkNanos(50_000_000);
                } else if (choice == 1) {
                    consumer.close();
                    consumer = app.receiver("JOBS", null);
                } else if (choice < 5) {
                    app.backout();
                    uncommitted.clear();
                } else if (choice < 40 || got == null) {
                    app.commit();
                    done.addAll(uncommitted);
                    uncommitted.clear();
                }
            }
            return null;
        };
    }

    private void send(int count) throws MqException {
        try (QueueHandle jobs = sender.open("JOBS", MQOO_OUTPUT)) {
            for (int n = 0; n < count; n++) {
                jobs.put(Message.builder().property("n", n).build(), MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE);
                if (n % 100 == 99 || n == count - 1) sender.commit();
            }
        }
    }

    private static int number(Delivery delivery) {
        return (Integer) delivery.message().property("n");
    }

    private QueueManager connect() throws MqException {
        QueueManager app = manager.connect();
        apps.add(app);
        return app;
    }
}
