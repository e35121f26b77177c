package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.cli.Main;
import dev.waybill.tests.jms.ServedQueueManager;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this JVM against a real queue manager, with a new queue for each test. */
abstract class CliFixture {
    private static ServedQueueManager queueManager;

    final String queue = queueManager.defineQueue();

    @BeforeAll
    static void startQueueManager(@TempDir Path folder) throws Exception {
        queueManager = new ServedQueueManager(folder);
    }

    @AfterAll
    static void stopQueueManager() {
        queueManager.close();
    }

    static String url() {
        return queueManager.url();
    }

    void alterQueue(String attributes) {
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
