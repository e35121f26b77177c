package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void theWastefulApplicationsAloneDrawAdviceAndNothingIsLeft(@TempDir Path temporary, @TempDir Path folder)
            throws Exception {
        List<String> command = QueueManagerProcess.java("256m", Main.class);
        command.add(1, "-Djava.io.tmpdir=" + temporary);
        command.addAll(List.of("demo", "--free-ports"));
        Path output = folder.resolve("out");
        Process demo = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            Eventually.holds(() -> !demo.isAlive() || Files.readString(output).contains("Ctrl-C ends"));
        } finally {
            demo.destroy();
            demo.waitFor();
        }
        String text = Files.readString(output);
        assertThat(text)
                .containsPattern("http://127.0.0.1:\\d+/\\S*#ticket=[0-9a-f]+")
                .doesNotContain("has ended", "Exception");
        assertThat(Pattern.compile("(?m)^[a-z-]+: [a-z-]+")
                        .matcher(text)
                        .results()
                        .map(found -> found.group()))
                .containsExactlyInAnyOrder(
                        "idle-connect: health-check",
                        "connect-per-message: audit-script",
                        "open-per-message: price-feed",
                        "polling: notice-poller",
                        "buffer-too-small: statement-printer",
                        "scanning-selector: invoice-finder",
                        "consumer-skew: parcel-sorter",
                        "poison-loop: refund-service",
                        "long-unit-of-work: ledger-batch");
        assertThat(temporary).isEmptyDirectory();
    }
}
