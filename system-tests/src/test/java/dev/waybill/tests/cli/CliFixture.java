package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.cli.Main;
import dev.waybill.tests.LocalQueueManager;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this JVM against a real queue manager, with a new queue for each test. */
abstract class CliFixture {
    private static LocalQueueManager queueManager;
    private static int queues;

    final String queue = "TEST.Q" + ++queues;

    @BeforeAll
    static void startQueueManager(@TempDir Path folder) throws Exception {
        queueManager = new LocalQueueManager(folder);
    }

    @AfterAll
    static void stopQueueManager() {
        queueManager.close();
    }

    @BeforeEach
    void defineQueue() throws Exception {
        queueManager.mqsc("DEFINE QLOCAL(" + queue + ")");
    }

    static String url() {
        return queueManager.url();
    }

    void alterQueue(String attributes) throws Exception {
        queueManager.mqsc("ALTER QLOCAL(" + queue + ") " + attributes);
    }

    static Result run(String input, String... args) {
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), args);
    }

    static Result run(InputStream in, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.run(
                in,
                out,
                err,
                Stream.concat(Stream.of(args), Stream.of("--url", url())).toArray(String[]::new));
        return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
