package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.admin.Json;
import dev.waybill.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest extends CliFixture {
    @Test
    void aPersistentLoadIsLoggedAndLeavesNoQueue() {
        Result bench = run(
                "", "bench", "--duration=0.3", "--producers=2", "--consumers=2", "--batch=5", "--size=777", "--json");
        assertThat(bench.exit()).as(bench.toString()).isZero();
        long messages = Long.parseLong(Json.strings(bench.out()).get("messages"));
        assertThat(messages).isPositive();
        assertThat(run("", "report", "--json").out())
                .contains("\"MSGS\":%d,\"PERSIST\":%d,\"BIG\":0,\"BYTES\":%d"
                        .formatted(messages, messages, 777 * messages));
        assertThat(run("DISPLAY QLOCAL(*)", "mqsc").out()).contains(queue).doesNotContain("WAYBILL.BENCH");
    }

    @Test
    void aNamedQueueKeepsItsOwnMessagesAndNoOthers() {
        run("mine\n", "put", queue);
        assertThat(run(
                                "",
                                "bench",
                                "--duration=0.3",
                                "--queue",
                                queue,
                                "--request-reply",
                                "--non-persistent",
                                "--producers=2")
                        .out())
                .containsPattern("^[1-9][\\d,]* non-persistent requests and replies of 1,024 bytes")
                .contains("p99.9");
        assertThat(run("", "get", queue, "--all").out()).isEqualTo("mine\n");
    }

    @Test
    void mistakesAreNamed() {
        assertThat(run("", "bench", "--queue=MISSING").failure()).startsWith("2085");
        assertThat(run("", "bench", "--producers=0").failure()).contains("--producers must be from 1");
    }

    @Test
    void aDiskIsTestedAndLeftAsItWas(@TempDir Path folder) {
        var out = new ByteArrayOutputStream();
        assertThat(Main.run(InputStream.nullInputStream(), out, out, "bench", "--disk=" + folder, "--duration=0.3"))
                .isZero();
        assertThat(out.toString(UTF_8))
                .contains("  4 KiB", "2,048 KiB")
                .containsPattern("100 at once: +[1-9][\\d,]* puts a second");
        assertThat(folder).isEmptyDirectory();
    }
}
