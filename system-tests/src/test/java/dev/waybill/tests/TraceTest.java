package dev.waybill.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import dev.waybill.store.Folder;
import jakarta.jms.JMSContext;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each planted delay is so long that no other part of a call can rival it. */
class TraceTest {
    private static final int DELAY_MILLIS = 150;
    private static final int ROUNDS = 4;

    private static Server server;
    private static volatile int syncMillis;

    @TempDir
    Path traces;

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        server = Server.start(new ServerOptions("QM1", data, "127.0.0.1", 0, null), log -> slowed(Folder.class, log));
        try (QueueManager admin = QueueManager.connect(url(server.address().getPort()))) {
            admin.command("DEFINE QLOCAL(Q)");
            admin.command("DEFINE QLOCAL(REPLY)");
        }
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aDelayInTheApplicationIsNamedWithItsCalls() throws Exception {
        putAndGet(traced(), Persistence.NOT_PERSISTENT, DELAY_MILLIS);
        assertThat(verdict())
                .matches("Verdict: \\d+% of the time is in the application, .*between the put and the next get.");
    }

    @Test
    void aDelayInTheNetworkIsNamed() throws Exception {
        try (Proxy proxy = new Proxy(server.address().getPort())) {
            proxy.delayMillis = DELAY_MILLIS / 3;
            String token = LocalToken.read(server.address()).orElseThrow();
            String url = url(proxy.port()).replace("//", "//" + LocalToken.USER + ":" + token + "@");
            putAndGet(url + "?trace=" + traces, Persistence.NOT_PERSISTENT, 0);
            assertThat(Files.readString(file())).doesNotContain(token).doesNotContain("private");
        }
        assertThat(verdict()).contains("% of the time is waiting on the network");
    }

    @Test
    void aDelayInTheDiskIsNamed() throws Exception {
        syncMillis = DELAY_MILLIS;
        try {
            putAndGet(traced(), Persistence.PERSISTENT, 0);
        } finally {
            syncMillis = 0;
        }
        assertThat(verdict()).contains("% of the time is in the queue manager, waiting for the log's disk");
        assertThat(waybill("trace", "--json", "--calls", traces.toString()))
                .contains("\"call\":\"put\",\"queue\":\"Q\",\"moved\":true", "\"verdict\":{\"where\":\"log\"");
    }

    @Test
    void aRequesterIsWaitingOnAnotherApplication() throws Exception {
        var responder = new FutureTask<>(() -> {
            try (QueueManager app = QueueManager.connect(url(server.address().getPort()))) {
                Receiver in = app.receiver("Q", null);
                for (int i = 0; i < ROUNDS; i++) {
                    in.receive(60_000);
                    Thread.sleep(DELAY_MILLIS);
                    app.put1("REPLY", message(Persistence.NOT_PERSISTENT).build(), Mqi.MQPMO_SYNCPOINT);
                    app.commit();
                }
            }
            return null;
        });
        new Thread(responder).start();
        try (QueueManager app = QueueManager.connect(traced())) {
            Receiver in = app.receiver("REPLY", null);
            for (int i = 0; i < ROUNDS; i++) {
                app.put1(
                        "Q",
                        message(Persistence.NOT_PERSISTENT)
                                .set(Field.REPLY_TO_Q, "REPLY")
                                .build(),
                        0);
                assertThat(in.receive(60_000)).isNotNull();
                app.commit();
            }
        }
        responder.get();
        assertThat(verdict()).contains("% of the time is waiting for another application to reply");
    }

    @Test
    void idleListenersDoNotDrownOutABusyOne() throws Exception {
        try (QueueManager sender = QueueManager.connect(url(server.address().getPort()))) {
            for (int i = 0; i < ROUNDS; i++)
                sender.put1("Q", message(Persistence.NOT_PERSISTENT).build(), 0);
        }
        CountDownLatch done = new CountDownLatch(ROUNDS);
        try (JMSContext busy = new WaybillConnectionFactory(traced()).createContext();
                JMSContext idle = busy.createContext(JMSContext.AUTO_ACKNOWLEDGE);
                JMSContext alsoIdle = busy.createContext(JMSContext.AUTO_ACKNOWLEDGE)) {
            for (JMSContext each : new JMSContext[] {idle, alsoIdle})
                each.createConsumer(each.createQueue("REPLY")).setMessageListener(message -> {});
            busy.createConsumer(busy.createQueue("Q")).setMessageListener(message -> {
                pause(DELAY_MILLIS);
                done.countDown();
            });
            done.await();
        }
        assertThat(verdict())
                .contains("% of the time is in the application", "between the get and the next acknowledge");
    }

    @Test
    void aFileThatIsCutAnywhereIsReadAsFarAsItGoes(@TempDir Path folder) throws Exception {
        putAndGet(traced(), Persistence.NOT_PERSISTENT, 0);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
                .isEqualTo("rw-------");
        assertThat(waybill("trace", traces.toString())).doesNotContain("cut off");
        byte[] whole = Files.readAllBytes(file());
        for (int length : new Random(6).ints(40, 0, whole.length).toArray()) {
            Path cut = Files.write(folder.resolve("cut.trace"), Arrays.copyOf(whole, length));
            long calls = Math.max(
                    0,
                    Files.readString(cut)
                                    .chars()
                                    .filter(letter -> letter == '\n')
                                    .count()
                            - 1);
            assertThat(waybill("trace", cut.toString()))
                    .contains("is cut off", "the " + calls + " calls before", "Verdict: ");
        }
        assertThat(waybill(
                        "trace",
                        Files.writeString(folder.resolve("other"), "hello\n").toString()))
                .contains("is not a trace");
    }

    @Test
    void aTraceIsFlushedAsItGoesAndStopsAtItsLimit() throws Exception {
        try (QueueManager app = QueueManager.connect(traced() + "&traceMegabytes=1")) {
            app.open("Q", Mqi.MQOO_OUTPUT);
            Eventually.holds(() -> Files.readString(file()).contains("\tOPEN\tQ\t"));
            for (int i = 0; i < 40_000; i++) app.open("Q", Mqi.MQOO_OUTPUT).close();
        }
        assertThat(Files.size(file())).isBetween(1_000_000L, 1L << 20);
        assertThat(waybill("trace", traces.toString())).contains("reached its limit");
    }

    private static void putAndGet(String url, Persistence persistence, int thinkMillis) throws Exception {
        try (QueueManager app = QueueManager.connect(url)) {
            QueueHandle out = app.open("Q", Mqi.MQOO_OUTPUT);
            Receiver in = app.receiver("Q", null);
            for (int i = 0; i < ROUNDS; i++) {
                out.put(message(persistence).build());
                Thread.sleep(thinkMillis);
                assertThat(in.receive(60_000)).isNotNull();
                app.commit();
            }
        }
    }

    private static MessageBuilder message(Persistence persistence) {
        return Message.builder()
                .persistence(persistence)
                .property("card", "private")
                .text("private");
    }

    /** The real folder or file, whose syncs take longer. */
    private static <T> T slowed(Class<T> type, T real) {
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
                    if (method.getName().equals("sync")) pause(syncMillis);
                    Object result = method.invoke(real, args);
                    return result instanceof Folder.File file ? slowed(Folder.File.class, file) : result;
                }));
    }

    private static void pause(int millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String url(int port) {
        return "waybill://127.0.0.1:" + port;
    }

    private String traced() {
        return url(server.address().getPort()) + "?trace=" + traces;
    }

    private Path file() throws Exception {
        try (Stream<Path> files = Files.list(traces)) {
            return files.findFirst().orElseThrow();
        }
    }

    private String verdict() {
        return waybill("trace", traces.toString())
                .lines()
                .reduce((line, next) -> next)
                .orElseThrow();
    }

    private static String waybill(String... args) {
        var out = new ByteArrayOutputStream();
        Main.run(InputStream.nullInputStream(), out, out, args);
        return out.toString(UTF_8);
    }
}
