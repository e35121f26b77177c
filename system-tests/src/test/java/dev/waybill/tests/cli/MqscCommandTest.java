package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MqscCommandTest extends CliFixture {
    @Test
    void aScriptIsEchoedAnsweredAndSummedUp() {
        assertThat(run("* queues\ndef ql(a) +\n  maxdepth(5)\ndis ql(a) maxdepth\n", "mqsc"))
                .isEqualTo(new Result(0, """
                Starting MQSC for queue manager QM1.

                     1 : def ql(a) +
                       :   maxdepth(5)
                AMQ8006I: Waybill queue created.
                     2 : dis ql(a) maxdepth
                AMQ8409I: Display Queue details.
                   QUEUE(A)                                TYPE(QLOCAL)
                   MAXDEPTH(5)
                2 MQSC commands read.
                No commands have a syntax error.
                All valid MQSC commands were processed.
                """, ""));
    }

    @Test
    void theScriptGoesOnAfterFailuresAndExitsWith10() {
        run("x\n", "put", queue);

        Result result = run("\nnonsense\ndelete ql(%1$s)\nclear ql(%1$s)\ndis qs(%1$s)".formatted(queue), "mqsc", "-e");

        assertThat(result.exit()).isEqualTo(10);
        assertThat(result.out())
                .doesNotContain(" : ")
                .containsSubsequence(
                        "AMQ8405I",
                        "starts at line 2",
                        "AMQ8143E",
                        "AMQ8022I",
                        "CURDEPTH(0)",
                        "One command has a syntax error.",
                        "One valid MQSC command could not be processed.");
    }

    @Test
    void aScriptThatIsNotRunExitsWith20(@TempDir Path folder) {
        Result result = run("", "mqsc", "--file", folder + "/absent.mqsc");

        assertThat(result.exit()).isEqualTo(20);
        assertThat(result.failure()).contains("absent.mqsc: no such file");
    }

    @Test
    void textThatIsNotUtf8IsRefusedInACommandButNotInAComment() {
        byte[] script = ("* café\nalter ql(" + queue + ") descr('café')").getBytes(ISO_8859_1);

        assertThat(run(new ByteArrayInputStream(script), "mqsc", "--json").out())
                .hasLineCount(1)
                .startsWith("{\"line\":2,")
                .contains("\"status\":\"SYNTAX_ERROR\"", "not UTF-8");
    }
}
