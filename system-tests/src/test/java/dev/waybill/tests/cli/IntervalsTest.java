package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Persistence;
import dev.waybill.tests.LocalQueueManager;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntervalsTest {
    @TempDir
    Path data;

    private LocalQueueManager queueManager;

    @Test
    void periodsOutlastARestartAndATornRecord() throws Exception {
        Path old = Files.writeString(
                Files.createDirectories(data.resolve("accounting")).resolve("2020-01-01T00Z.jsonl"), "");
        try (var started = new LocalQueueManager(data)) {
            queueManager = started;
            queueManager.mqsc("DEFINE QLOCAL(Q)");
            put(3, Persistence.PERSISTENT, 10);
            queueManager.restart();
            assertThat(old).doesNotExist();
            try (var files = Files.list(data.resolve("accounting"))) {
                Files.writeString(files.findAny().orElseThrow(), "{\"FORMAT\":\"1\",\"STA", StandardOpenOption.APPEND);
            }
            Instant between = Instant.now();
            put(5, Persistence.NOT_PERSISTENT, 20);
            // A change of ACCTINT ends the interval.
            queueManager.mqsc("ALTER QMGR ACCTINT(900)");
            put(2, Persistence.NOT_PERSISTENT, 30);

            assertThat(run("report", "app", "--json"))
                    .contains("\"MSGS\":7,\"PERSIST\":0,\"BIG\":0,\"BYTES\":160,\"MINBYTES\":20,\"MAXBYTES\":30");
            assertThat(run("report", "app", "--json", "--period", "1h.."))
                    .contains("\"MSGS\":10,\"PERSIST\":3,\"BIG\":0,\"BYTES\":190,\"MINBYTES\":10,\"MAXBYTES\":30");
            assertThat(run("report", "app", "--json", "--period", ".." + between))
                    .contains("\"MSGS\":3,");
            assertThat(run("splat", "app", "--json", "--period", ".." + between, "--period", between + ".."))
                    .contains("\"drift\":[\"persistent put1s\",\"non-persistent put1s\"");
            assertThat(run("report", "app", "--period", "3d..2d"))
                    .contains("no application app is in an interval that ended in 3d..2d");
            assertThat(run("report", "app", "--period", "yesterday")).contains("yesterday is not FROM..TO");
            assertThat(run("report", "app", "--period", "1h..2h")).contains("ends before it starts");
        }
    }

    private void put(int count, Persistence persistence, int bytes) throws Exception {
        try (QueueManager app = QueueManager.connect(queueManager.url() + "?application=app")) {
            for (int i = 0; i < count; i++)
                app.put1(
                        "Q",
                        Message.builder()
                                .persistence(persistence)
                                .body(new byte[bytes])
                                .build(),
                        0);
        }
    }

    private String run(String... words) {
        var out = new ByteArrayOutputStream();
        Main.run(
                InputStream.nullInputStream(),
                out,
                out,
                Stream.concat(Stream.of(words), Stream.of("--url", queueManager.url()))
                        .toArray(String[]::new));
        return out.toString(UTF_8);
    }
}
