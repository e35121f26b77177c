package dev.waybill.tests;

import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_ASYNC_RESPONSE;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.ClientChannel;
import dev.waybill.client.ClientUrl;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeepQueueTest {
    private static final int LATER = MQPMO_SYNCPOINT | MQPMO_ASYNC_RESPONSE;

    @TempDir
    Path data;

    @Test
    void messagesOfTwiceTheHeapsSizeFitAndAreSelectedAfterAKill() throws Exception {
        int depth = 500_000;
        byte[] body = new byte[1024];
        try (QueueManagerProcess process = new QueueManagerProcess(data, "256m");
                QueueManager app = QueueManager.connect(process.url())) {
            app.command("DEFINE QLOCAL(DEEP)");
            QueueHandle deep = app.open("DEEP", MQOO_OUTPUT);
            for (int n = 1; n <= depth; n++) {
                deep.put(
                        Message.builder()
                                .property("n", n)
                                .property("tag", "t" + n)
                                .body(body)
                                .build(),
                        LATER);
                if (n % 1000 == 0) app.commit();
            }
        }

        try (QueueManagerProcess process = new QueueManagerProcess(data, "256m");
                QueueManager app = QueueManager.connect(process.url())) {
            Delivery selected = app.receiver("DEEP", "tag = 't450000'").receive(0);
            assertThat(selected.message().property("n")).isEqualTo(450_000);
            assertThat(selected.examined()).isEqualTo(1);
            app.backout();

            Receiver all = app.receiver("DEEP", null);
            for (int n = 1; n <= depth; n++) {
                assertThat(all.receive(10_000).message().property("n")).isEqualTo(n);
                if (n % 1000 == 0) app.commit();
            }
            assertThat(all.receive(0)).isNull();
        }
    }

    @Test
    void aGibibytePassesThroughWhileAFewMessagesStayBehindAndTheFolderStaysSmall() throws Exception {
        Message bulk = Message.builder().body(new byte[32 << 10]).build();
        try (LocalQueueManager manager = new LocalQueueManager(data);
                QueueManager app = manager.connect()) {
            manager.mqsc("DEFINE QLOCAL(BUSY)");
            manager.mqsc("DEFINE QLOCAL(STAYS)");
            QueueHandle busy = app.open("BUSY", MQOO_OUTPUT);
            Receiver drain = app.receiver("BUSY", null);
            long largest = 0;
            for (int mebibytes = 0; mebibytes < 1024; mebibytes++) {
                if (mebibytes % 32 == 0) app.put1("STAYS", Message.ofText("stays"), MQPMO_NONE);
                passThrough(app, busy, drain, bulk);
                if (mebibytes % 16 == 15) largest = Math.max(largest, folderBytes());
            }

            assertThat(largest).isLessThan(700_000_000);
            manager.restart();
            assertThat(manager.status("STAYS", "CURDEPTH")).isEqualTo(32);
            assertThat(manager.status("BUSY", "CURDEPTH")).isZero();
        }
    }

    @Test
    void manyLongMessagesAtOnceAreSlowedAndOneTooLongForTheHeapIsRefused() throws Exception {
        Message tenMegabytes = Message.builder().body(new byte[10_000_000]).build();
        try (QueueManagerProcess process = new QueueManagerProcess(data, "256m");
                QueueManager app = QueueManager.connect(process.url())) {
            app.command("DEFINE QLOCAL(LONG) MAXMSGL(104857600)");
            assertThatThrownBy(() -> app.put1(
                            "LONG",
                            Message.builder().body(new byte[100_000_000]).build(),
                            MQPMO_NONE))
                    .hasMessageStartingWith("2031")
                    .hasMessageContaining("heap");

            inParallel(
                    () -> QueueManager.connect(process.url()),
                    sender -> sender.put1("LONG", tenMegabytes, MQPMO_NONE).message());
            try (ClientChannel shared = ClientChannel.open(ClientUrl.parse(process.url()))) {
                inParallel(
                        shared::conversation,
                        getter -> getter.open("LONG", MQOO_INPUT_SHARED)
                                .get(GetOptions.DEFAULT)
                                .message());
            }

            assertThat(app.receiver("LONG", null).receive(0)).isNull();
        }
    }

    private interface Exchange {
        Message run(QueueManager app) throws MqException;
    }

    private static void inParallel(Callable<QueueManager> connect, Exchange exchange) throws Exception {
        Callable<Integer> client = () -> {
            try (QueueManager app = connect.call()) {
                return exchange.run(app).bodyLength();
            }
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Integer> length : threads.invokeAll(Collections.nCopies(40, client)))
            assertThat(length.get()).isEqualTo(10_000_000);
        threads.shutdown();
    }

    private static void passThrough(QueueManager app, QueueHandle queue, Receiver drain, Message message)
            throws MqException {
        for (int i = 0; i < 32; i++) queue.put(message, LATER);
        app.commit();
        for (int i = 0; i < 32; i++) assertThat(drain.receive(10_000)).isNotNull();
        app.commit();
    }

    // By way of java.io.File, which does not fail on a file that has just been renamed or deleted.
    private long folderBytes() throws IOException {
        try (Stream<Path> folders = Files.list(data)) {
            return folders.filter(Files::isDirectory)
                    .flatMap(folder -> Stream.of(folder.toFile().listFiles()))
                    .mapToLong(File::length)
                    .sum();
        }
    }
}
