package dev.waybill.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.tests.Eventually;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AccountingTest extends CliFixture {
    private static final Message SMALL =
            Message.builder().persistence(Persistence.NOT_PERSISTENT).text("x").build();

    private interface Step {
        void run(QueueManager app) throws Exception;
    }

    @Test
    void theCountsAreThoseOfTheWorkloadWhateverIsReadAhead() throws Exception {
        try (QueueManager app = connect()) {
            QueueHandle out = app.open(queue, Mqi.MQOO_OUTPUT);
            for (int i = 1; i <= 500; i++)
                out.put(
                        Message.builder().body(new byte[10 * i]).build(),
                        Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE);
            app.commit();
            app.put1(queue, SMALL, 0);
            assertThatThrownBy(() -> app.put1("MISSING", SMALL, 0)).hasMessageStartingWith("2085");
            try (Receiver receiver = app.receiver(queue, null)) {
                for (int i = 0; i < 300; i++) receiver.receive(10_000);
            }
            app.commit();
        }
        assertThat(row("PUT", queue))
                .contains(
                        "\"COUNT\":500,\"FAILED\":0",
                        "\"MSGS\":500,\"PERSIST\":500,\"BIG\":91,\"BYTES\":1252500,\"MINBYTES\":10,\"MAXBYTES\":5000");
        assertThat(row("GET", queue)).contains("\"COUNT\":300,", "\"BYTES\":451500,");
        assertThat(row("PUT1", queue)).contains("\"MSGS\":1,\"PERSIST\":0");
        assertThat(row("PUT1", "MISSING")).contains("\"REASONS\":\"2085=1\"");
        assertThat(row("COMMIT", "")).contains("\"COUNT\":2,").doesNotContain("\"LOGUS\":0,");
        assertThat(run("", "report", queue).out())
                .contains("500 persistent; bodies of 10 to 5,000 bytes", "reasons: 2085=1");
        assertThat(rules()).isEmpty();
    }

    @Test
    void aNameStaysTextInASpreadsheetAndOnATerminal() throws Exception {
        QueueManager.connect(url() + "?application=%3Dcmd%22%1B%5B2J").close();
        assertThat(run("", "report", "=cmd*", "--csv").out()).contains("\"'=cmd\"\" [2J\",");
        assertThat(run("", "report", "=cmd*").out()
                        + run("DIS ACCOUNT(*)", "mqsc").out())
                .contains("=cmd")
                .doesNotContain("\u001B");
    }

    @Test
    void aGetShowsItsIndexWhatItSkippedAndWhatWokeIt() throws Exception {
        run("x\n".repeat(7), "put", queue, "--property", "k=other");
        try (QueueManager app = connect();
                QueueManager sender = QueueManager.connect(url())) {
            QueueHandle in = app.open(queue, Mqi.MQOO_INPUT_SHARED, "k LIKE '%ine'");
            var got = CompletableFuture.supplyAsync(() -> {
                try {
                    return in.get(GetOptions.DEFAULT.waiting(60_000));
                } catch (MqException e) {
                    throw new IllegalStateException(e);
                }
            });
            Eventually.holds(
                    () -> sender.command("DIS QS(" + queue + ") WAITERS").text().contains("WAITERS(1)"));
            sender.put1(queue, SMALL.toBuilder().property("k", "mine").build(), 0);
            assertThat(got.get()).isNotNull();
            assertThat(row("GET", queue)).contains("\"INDEX\":\"SCAN\"", "\"SKIPPED\":7,\"HANDED\":1,\"WAKEUPS\":1,");
            app.open(queue, Mqi.MQOO_INPUT_SHARED, "k = 'other'").get(GetOptions.DEFAULT);
            assertThat(row("GET", queue)).contains("\"INDEX\":\"k\"", "\"SKIPPED\":7,");
            assertThat(sender.command("DIS QS(" + queue + ")").text()).contains("ARRIVED(8)", "DEPARTED(2)");
        }
        Eventually.holds(() -> run("", "report", queue, "--json").out().contains("\"DISC\""));
        assertThat(row("DISC", "")).contains("\"COUNT\":1,\"FAILED\":0");
    }

    @Test
    void aGetThatWaitsOnlyForItsRemovalToBeLoggedHasNotWaitedForAMessage() throws Exception {
        run("x\n".repeat(5), "put", queue);
        try (QueueManager app = connect();
                QueueHandle in = app.open(queue, Mqi.MQOO_INPUT_SHARED)) {
            for (int i = 0; i < 5; i++) in.get(GetOptions.DEFAULT.waiting(10_000));
        }
        assertThat(row("GET", queue)).contains("\"WAITUS\":0,", "\"HANDED\":0,\"WAKEUPS\":0,\"LOGN\":5,");
    }

    @Test
    void theLogSaysHowItIsDoing() {
        run("x\n", "put", queue);
        assertThat(run("", "log", "--status").out())
                .containsPattern("Commits +[1-9]")
                .containsPattern("of 256 MiB in use");
        assertThat(run("", "log", "--status", "--json").out()).containsPattern("\"SYNCMAXUS\":[1-9]");
    }

    @Test
    void consumerSkew() throws Exception {
        try (QueueManager app = connect();
                QueueManager other = connect()) {
            QueueHandle first = app.open(queue, Mqi.MQOO_INPUT_SHARED);
            QueueHandle second = other.open(queue, Mqi.MQOO_INPUT_SHARED);
            run("x\n".repeat(1000), "put", queue);
            for (int i = 0; i < 120; i++) {
                (i % 10 < 3 ? second : first).get(GetOptions.DEFAULT);
                Thread.sleep(3);
            }
            assertThat(rules()).isEmpty();
            for (int i = 0; i < 400; i++) first.get(GetOptions.DEFAULT);
        }
        Eventually.holds(() -> rules().equals(List.of("consumer-skew")));
    }

    @Test
    void idleConnect() throws Exception {
        assertRule("idle-connect", _ -> connect().close());
    }

    @Test
    void connectPerMessage() throws Exception {
        assertRule("connect-per-message", _ -> {
            try (QueueManager each = connect()) {
                each.put1(queue, SMALL, 0);
            }
        });
    }

    @Test
    void openPerMessage() throws Exception {
        assertRule("open-per-message", app -> {
            try (QueueHandle out = app.open(queue, Mqi.MQOO_OUTPUT)) {
                out.put(SMALL);
            }
        });
    }

    @Test
    void polling() throws Exception {
        assertRule("polling", app -> app.receiver(queue, null).receive(0));
    }

    @Test
    void bufferTooSmall() throws Exception {
        run("long enough\n", "put", queue);
        assertRule(
                "buffer-too-small",
                app -> app.open(queue, Mqi.MQOO_INPUT_SHARED).get(GetOptions.DEFAULT.intoBufferOf(1)));
    }

    @Test
    void scanningSelector() throws Exception {
        run("x\n".repeat(60), "put", queue, "--property", "k=other");
        assertRule("scanning-selector", app -> {
            app.put1(queue, SMALL.toBuilder().property("k", "mine").build(), 0);
            app.open(queue, Mqi.MQOO_INPUT_SHARED, "k LIKE '%ine'").get(GetOptions.DEFAULT);
        });
    }

    @Test
    void poisonLoop() throws Exception {
        run("x\n", "put", queue);
        assertRule("poison-loop", app -> {
            app.open(queue, Mqi.MQOO_INPUT_SHARED).get(GetOptions.of(Mqi.MQGMO_SYNCPOINT));
            app.backout();
        });
    }

    /** Ninety repeats are a near miss, and twenty more a finding, which outlasts the connection. */
    private void assertRule(String rule, Step step) throws Exception {
        try (QueueManager app = connect()) {
            for (int i = 0; i < 90; i++) step.run(app);
            assertThat(rules()).isEmpty();
            for (int i = 0; i < 20; i++) step.run(app);
        }
        Eventually.holds(() -> rules().equals(List.of(rule)));
    }

    private List<String> rules() {
        return Pattern.compile("\"application\":\"" + queue + "\",\"rule\":\"([^\"]*)")
                .matcher(run("", "advise", "--json").out())
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private String row(String verb, String name) {
        return run("", "report", queue, "--json")
                .out()
                .lines()
                .filter(line -> line.contains("\"QUEUE\":\"" + name + "\",\"VERB\":\"" + verb + "\""))
                .findAny()
                .orElseThrow();
    }

    /** Each test's application is named after its queue. */
    private QueueManager connect() throws MqException {
        return QueueManager.connect(url() + "?application=" + queue);
    }
}
