package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Reason;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real process under load, again and again. The small heap keeps it checkpointing and compacting. */
class KillLoopTest {
    private static final int KILLS = 12;
    private static final int UNIT = 5;
    private static final int LATER = MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE;

    private final AtomicInteger units = new AtomicInteger();
    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<Integer> moved = ConcurrentHashMap.newKeySet();

    private interface Application {
        void run(QueueManager app) throws MqException;
    }

    @Test
    void noAcknowledgedMessageIsLostOrDoubledAndNoUnitOfWorkIsHalfApplied(@TempDir Path data) throws Exception {
        Random random = new Random(6);
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int kill = 0; kill < KILLS; kill++) {
            List<Future<Reason>> endings = new ArrayList<>();
            try (QueueManagerProcess process = new QueueManagerProcess(data, "96m");
                    QueueManager admin = QueueManager.connect(process.url())) {
                for (String queue : List.of("IN", "OUT")) admin.command("DEFINE QLOCAL(" + queue + ") REPLACE");
                for (Application application : List.<Application>of(
                        this::produce, this::produce, app -> move(app, null), app -> move(app, "n > 0"))) {
                    QueueManager app = QueueManager.connect(process.url() + "?reconnectMillis=0");
                    endings.add(threads.submit(() -> runUntilFailure(application, app)));
                }
                int enough = acknowledged.size() + random.nextInt(50, 1500);
                Eventually.holds(() -> acknowledged.size() >= enough);
                process.kill();
            }
            for (Future<Reason> ending : endings) assertThat(ending.get()).isEqualTo(Reason.CONNECTION_BROKEN);
        }
        threads.shutdown();

        try (QueueManagerProcess process = new QueueManagerProcess(data, "96m");
                QueueManager app = QueueManager.connect(process.url())) {
            BitSet waiting = numbersOn(app, "IN");
            BitSet all = numbersOn(app, "OUT");
            assertThat(moved).isNotEmpty().allMatch(all::get);
            assertThat(waiting.intersects(all))
                    .as("a message is on both queues")
                    .isFalse();
            all.or(waiting);
            for (int unit = 0; unit < units.get(); unit++) {
                int present = all.get(unit * UNIT, (unit + 1) * UNIT).cardinality();
                assertThat(present)
                        .as("unit %d", unit)
                        .isIn(acknowledged.contains(unit) ? List.of(UNIT) : List.of(0, UNIT));
            }
        }
    }

    private void produce(QueueManager app) throws MqException {
        QueueHandle in = app.open("IN", MQOO_OUTPUT);
        while (true) {
            int unit = units.getAndIncrement();
            for (int n = unit * UNIT; n < (unit + 1) * UNIT; n++) {
                in.put(Message.builder().property("n", n).body(body(n)).build(), LATER);
            }
            app.commit();
            acknowledged.add(unit);
        }
    }

    private void move(QueueManager app, String selector) throws MqException {
        Receiver in = app.receiver("IN", selector);
        QueueHandle out = app.open("OUT", MQOO_OUTPUT);
        while (true) {
            List<Integer> numbers = new ArrayList<>();
            while (numbers.size() < 3) {
                Message message = in.receive(MQWI_UNLIMITED).message();
                numbers.add((Integer) message.property("n"));
                out.put(message, LATER);
            }
            app.commit();
            for (int number : numbers)
                assertThat(moved.add(number)).as("%d was moved twice", number).isTrue();
        }
    }

    private static Reason runUntilFailure(Application application, QueueManager app) {
        try (app) {
            application.run(app);
            return Reason.NONE;
        } catch (MqException e) {
            return e.reason();
        }
    }

    private static BitSet numbersOn(QueueManager app, String queue) throws MqException {
        BitSet numbers = new BitSet();
        QueueHandle handle = app.open(queue, MQOO_BROWSE);
        for (Delivery got; (got = handle.get(GetOptions.of(MQGMO_BROWSE_NEXT))) != null; ) {
            int number = (Integer) got.message().property("n");
            assertThat(numbers.get(number)).as("%d is doubled", number).isFalse();
            assertThat(got.message().body()).isEqualTo(body(number));
            numbers.set(number);
        }
        return numbers;
    }

    private static byte[] body(int number) {
        Random random = new Random(number);
        byte[] body = new byte[number % 8000];
        random.nextBytes(body);
        return body;
    }
}
