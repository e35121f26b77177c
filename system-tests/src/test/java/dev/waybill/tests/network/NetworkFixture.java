package dev.waybill.tests.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.LocalQueueManager;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Real queue managers on real sockets, each with a user "link" that may receive for it. */
abstract class NetworkFixture {
    static final String SIGN_IN = " USERID('link') PASSWORD('a long password')";

    @TempDir
    Path folder;

    private final List<LocalQueueManager> started = new ArrayList<>();

    @AfterEach
    void stopAll() {
        started.forEach(LocalQueueManager::close);
    }

    LocalQueueManager start(String name) throws Exception {
        LocalQueueManager queueManager = new LocalQueueManager(name, folder.resolve(name));
        started.add(queueManager);
        admit(queueManager.url());
        return queueManager;
    }

    static void admit(String url) {
        assertThat(waybill(url, "a long password\n", "user", "add", "link")).doesNotContain("20");
        mqsc(
                url,
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('link') AUTHADD(CONNECT, SETALL)",
                "SET AUTHREC PROFILE('APP.**') OBJTYPE(QUEUE) PRINCIPAL('link') AUTHADD(PUT, SETALL)");
    }

    static void mqsc(String url, String... commands) {
        assertThat(waybill(url, String.join("\n", commands), "mqsc"))
                .contains("No commands have a syntax error", "All valid MQSC commands were processed");
    }

    static String waybill(String url, String input, String... words) {
        var out = new ByteArrayOutputStream();
        Main.run(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                out,
                Stream.concat(Stream.of(words), Stream.of("--url", url)).toArray(String[]::new));
        return out.toString(UTF_8);
    }

    static void awaitShown(LocalQueueManager on, String command, String text) throws Exception {
        try (QueueManager admin = on.connect()) {
            Eventually.holds(() -> admin.command(command).text().contains(text));
        }
    }

    static void put(LocalQueueManager on, String queue, Message message) throws MqException {
        try (QueueManager app = on.connect()) {
            app.put1(queue, message, 0);
        }
    }

    static Message get(LocalQueueManager on, String queue) throws MqException {
        try (QueueManager app = on.connect()) {
            Delivery got = app.open(queue, Mqi.MQOO_INPUT_SHARED).get(GetOptions.DEFAULT.waiting(60_000));
            assertThat(got).as("a message on " + queue).isNotNull();
            return got.message();
        }
    }

    static String conname(int port) {
        return " CONNAME('127.0.0.1(" + port + ")')";
    }
}
