package dev.waybill.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.TriggerMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandlersTest extends CliFixture {
    private static final String DEADQ = "SYSTEM.DEAD.LETTER.QUEUE";

    @Test
    void theTriggerMonitorStartsTheDefinedProgramWithNoShell(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(folder.resolve("my app"), "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.out\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        mqsc("DEF QL(%1$s.INIT)\nDEF PROCESS(%1$s) APPLICID('\"%2$s\" first') ENVRDATA('$HOME;x')"
                .formatted(queue, program));
        alterQueue("TRIGGER INITQ(%1$s.INIT) PROCESS(%1$s) TRIGDATA('$(id)')".formatted(queue));
        run("work\n", "put", queue);
        assertThat(run("", "trigger-monitor", queue + ".INIT", "--count", "1").out())
                .contains("Started " + program + " for " + queue);
        assertThat(run("", "get", queue + ".INIT", "--all").out()).isEmpty();
        List<String> arguments = Files.readAllLines(folder.resolve("my app.out"));
        assertThat(arguments).hasSize(3).startsWith("first").endsWith("$HOME;x");
        assertThat(arguments.get(1)).hasSize(732).startsWith("TMC    2" + queue).contains("$(id)", "QM1");
    }

    @Test
    void aTriggerMessageCannotNameAProgramOfItsOwn(@TempDir Path folder) throws Exception {
        mqsc("CLEAR QL(" + DEADQ + ")");
        try (QueueManager queueManager = QueueManager.connect(url())) {
            queueManager.put1(
                    queue,
                    new TriggerMessage("Q", "UNDEFINED", "", 6, "/usr/bin/touch " + folder.resolve("ran"), "", "")
                            .toMessage()
                            .build(),
                    0);
            assertThat(run("", "trigger-monitor", queue, "--count", "1").err()).contains("no process UNDEFINED");
            assertThat(DeadLetterHeader.read(queueManager
                                    .open(DEADQ, Mqi.MQOO_INPUT_SHARED)
                                    .get(GetOptions.DEFAULT)
                                    .message())
                            .reason())
                    .isEqualTo(Mqi.MQFB_APPL_CANNOT_BE_STARTED);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theDeadLetterHandlerTriesEachRuleInTurn() throws Exception {
        mqsc("DEF QL(%1$s.HOME)\nDEF QL(%1$s.FULL) MAXDEPTH(0)\nDEF QL(%1$s.PARKED)".formatted(queue));
        bury("back", Reason.PUT_INHIBITED, queue + ".HOME");
        bury("parked", Reason.Q_FULL, queue + ".FULL");
        bury("ignored", Reason.Q_FULL, "KEEP.1");
        bury("discarded", Reason.UNKNOWN_OBJECT_NAME, "GONE");
        run("no header\n", "put", queue);
        Result result = run("""
        \uFEFF* As an editor saved it\r
        inputq(%1$s) RETRYINT(0) WAIT(NO)\r
        DESTQ(KEEP.?) ACTION(IGNORE)
        REASON(2085), PERSIST(MQPER_PERSISTENT), FORMAT(MQFMT_STRING), ACTION(DISCARD)
        ACTION(RETRY) +
           RETRY(3)
        REASON(MQRC_Q_FULL) ACTION(FWD) FWDQ(%1$s.PARKED) HEADER(NO)""".formatted(queue), "dlq-handler");
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.out().lines().filter(line -> line.contains("by line 5 failed: 2053")))
                .hasSize(3);
        assertThat(run("", "get", queue + ".HOME", "--all").out()).isEqualTo("back\n");
        assertThat(run("", "get", queue + ".PARKED", "--all").out()).isEqualTo("parked\n");
        assertThat(run("", "get", queue, "--all").out())
                .contains("ignored", "no header")
                .hasLineCount(2);
    }

    @Test
    void aTableWithMistakesHasEachNamedAndIsNotUsed() throws Exception {
        bury("kept", Reason.Q_FULL, "A");
        Result result = run(
                "DESTQ(A) ACTION(IGNOR)\nREASON(MQRC_Q_FUL) ACTION(RETRY)\nDESQ(B) ACTION(RETRY)\nACTION(DISCARD)",
                "dlq-handler",
                queue);
        assertThat(result.err())
                .contains(
                        "line 1, IGNOR",
                        "did you mean IGNORE?",
                        "line 2, MQRC_Q_FUL",
                        "did you mean MQRC_Q_FULL?",
                        "line 3, DESQ",
                        "did you mean DESTQ?");
        assertThat(result.exit()).isOne();
        assertThat(run("", "get", queue).out()).contains("kept");
    }

    @Test
    void aDumpLoadsAgain() {
        mqsc("ALTER QL(" + queue + ") MAXDEPTH(7)");
        String dump = run("", "dump").out();
        assertThat(dump).contains("DEFINE QLOCAL('" + queue + "') MAXDEPTH(7) REPLACE");
        mqsc(dump);
        assertThat(run("", "dump").out()).isEqualTo(dump);
    }

    private void bury(String text, Reason why, String destination) throws MqException {
        Message message = Message.ofText(text);
        try (QueueManager queueManager = QueueManager.connect(url())) {
            queueManager.put1(
                    queue,
                    DeadLetterHeader.of(message, why.code(), destination, "QM1", "QM1", 0)
                            .addTo(message),
                    0);
        }
    }

    private static void mqsc(String script) {
        Result result = run(script, "mqsc");
        assertThat(result.exit()).as(result.out()).isZero();
    }
}
