package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
    @Test
    void theLogListsUnitsOfWorkWhileItsQueueManagerRunsAndAfterwards(@TempDir Path data) throws Exception {
        String running;
        String id;
        try (Server server = Server.start(new ServerOptions("QM1", data, "127.0.0.1", 0, null));
                QueueManager app = QueueManager.connect(
                        "waybill://127.0.0.1:" + server.address().getPort())) {
            app.command("DEFINE QLOCAL(Q)");
            app.command("DEFINE USER('ann') PWHASH('hidden')");
            id = HexFormat.of()
                    .formatHex(
                            app.put1("Q", Message.ofText("hidden"), 0).message().msgId());
            app.open("Q", Mqi.MQOO_INPUT_SHARED).get(GetOptions.of(Mqi.MQGMO_SYNCPOINT));
            app.put1("Q", Message.builder().body(new byte[3_000_000]).build(), Mqi.MQPMO_SYNCPOINT);
            app.commit();
            running = run("log", "--data", data.toString(), "--queue", "Q").out();
        }
        assertThat(running.lines()
                        .map(line -> line.replaceFirst("write \\d+ +", "")
                                .replaceAll(" +", " ")
                                .replace(id, "ID")
                                .replaceAll("\\p{XDigit}{48}", "OTHER")))
                .containsExactly(
                        "DEFINE QLOCAL Q",
                        "unit 1 PUT Q ID 6 bytes",
                        "unit 2 GET Q ID 6 bytes",
                        "unit 2 PUT Q OTHER 3000000 bytes");
        assertThat(run("log", "--data", data.toString(), "--queue", "Q").out()).isEqualTo(running);
        assertThat(run("log", "--data", data.toString(), "--json").out())
                .contains("\"action\":\"DEFINE USER\",\"object\":\"ann\"")
                .doesNotContain("hidden");
        assertThat(run("log", "--data", data.toString(), "--stats").out())
                .startsWith("2 commits in")
                .contains("3,000,006 of bodies", "2,048 KiB: 2");
    }

    @Test
    void aFolderWithNoLogIsNamedAndLeftAlone(@TempDir Path data) {
        assertThat(run("log", "--data", data.toString()).err()).contains(data.toString(), "no queue manager's log");
        assertThat(data).isEmptyDirectory();
    }

    @Test
    void aSelectorsPlanIsExplained() {
        assertThat(run("explain", "total > 100 AND (region = 'EU' OR sku LIKE 'ab%')")
                        .out())
                .startsWith("Messages in all of:")
                .contains(
                        "  2 ranges in the index on total",
                        "    One key in the index on region",
                        "    One key in the index on the first 2 characters of sku");
        assertThat(run("explain", "--json", "a = 1 OR b <> 2").out()).isEqualTo("{\"step\":\"scan\"}\n");
        assertThat(run("explain", "a = 1").out()).isEqualTo("2 keys in the index on a\n");
        assertThat(run("explain", "a != 1").err()).contains("2459", "write <> instead of !=");
    }

    @Test
    void everyCommandIsListedAndCompletedWithItsOptions(@TempDir Path folder) {
        assertThat(run("--help").out())
                .containsPattern("\n  put +Put one UTF-8")
                .contains("--version");
        assertThat(run("--help", "put").exit()).isZero();
        assertThat(run("statuss", "put").failure()).contains("did you mean status?");
        assertThat(run().failure()).contains("subcommand");

        String script = run("completion").out();
        assertThat(script).contains("_picocli_waybill_put", "--correlation-id");
        Path file = folder.resolve("new/waybill");
        assertThat(run("completion", "--file", file.toString()).exit()).isZero();
        assertThat(file).content().isEqualToIgnoringNewLines(script);
        assertThat(run("completion", "--file", folder.toString()).failure()).contains("cannot write");
    }

    private static Result run(String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        return new Result(
                Main.run(InputStream.nullInputStream(), out, err, args), out.toString(UTF_8), err.toString(UTF_8));
    }
}
