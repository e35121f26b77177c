package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PutAndGetTest extends CliFixture {
    @Test
    void manyLinesComeBackInOrder() {
        String lines =
                IntStream.range(0, 5000).mapToObj(i -> "grüße " + i + "\n").collect(Collectors.joining());

        assertThat(run(lines, "put", queue, "--json").out()).isEqualTo("{\"queue\":\"" + queue + "\",\"put\":5000}\n");

        assertThat(run("", "get", queue, "--all")).isEqualTo(new Result(0, lines, ""));
        assertThat(run("", "get", queue).failure()).startsWith("2033 NO_MSG_AVAILABLE");
    }

    @Test
    void aFileAsWindowsSavesItGivesTheSameMessages() {
        run("\uFEFFa\r\n\r\nb", "put", queue);

        assertThat(browse()).isEqualTo("a\n\nb\n");
    }

    @Test
    void aLineThatIsNotUtf8StopsThePutThere() {
        Result result = run(new ByteArrayInputStream("a\nb\ncaf\u00e9\nd\n".getBytes(ISO_8859_1)), "put", queue);

        assertThat(result.failure()).startsWith("line 3 is not UTF-8 at byte 4").endsWith("2 messages were put");
        assertThat(browse()).isEqualTo("a\nb\n");
    }

    @Test
    void aMalformedUrlIsAMistakeInTheArguments() {
        for (String command : new String[] {"put Q", "get Q", "token"}) {
            var err = new ByteArrayOutputStream();
            String[] args = (command + " --url tcp://host").split(" ", -1);

            assertThat(Main.run(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, args))
                    .isEqualTo(2);
            assertThat(err.toString(UTF_8)).hasLineCount(1).startsWith("--url: the URL must have the form");
        }
    }

    @Test
    void aFullQueueTakesAllThatFit() throws Exception {
        alterQueue("MAXDEPTH(3)");

        assertThat(run("a\nb\nc\nd\ne\n", "put", queue).failure())
                .startsWith("2053 Q_FULL")
                .endsWith("3 messages were put");
        assertThat(browse()).isEqualTo("a\nb\nc\n");
    }

    @Test
    void aLineIsPutWithoutWaitingForTheRestOfTheNext() throws Exception {
        var typed = new PipedOutputStream();
        var in = new PipedInputStream(typed);
        var put = CompletableFuture.supplyAsync(() -> run(in, "put", queue));
        typed.write("first\nsec".getBytes(UTF_8));
        typed.flush();

        assertThat(run("", "get", queue, "--wait", "20").out()).isEqualTo("first\n");
        typed.close();
        assertThat(put.get().exit()).isZero();
    }

    @Test
    void whatCannotBeWrittenOutStaysOnTheQueue() {
        run("a\nb\n", "put", queue);
        OutputStream closedPipe = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        var err = new ByteArrayOutputStream();

        assertThat(Main.run(InputStream.nullInputStream(), closedPipe, err, "get", queue, "--all", "--url", url()))
                .isEqualTo(1);

        assertThat(err.toString(UTF_8)).contains("Broken pipe");
        assertThat(browse()).isEqualTo("a\nb\n");
    }

    @Test
    void countTakesNoMoreThanItPrints() {
        run("x\n".repeat(200), "put", queue);

        assertThat(run("", "get", queue, "--count", "198").out()).isEqualTo("x\n".repeat(198));
        assertThat(run("", "get", queue, "--count", "5", "--json").out().lines())
                .hasSize(2)
                .allMatch(line -> line.contains("\"backoutCount\":0"));
    }

    @Test
    void aLowMaxumsgsOnlyMakesTheBatchesSmaller() {
        run("ALTER QMGR MAXUMSGS(7)", "mqsc");
        try {
            assertThat(run("x\n".repeat(100), "put", queue).exit()).isZero();
            assertThat(run("", "get", queue, "--all")).isEqualTo(new Result(0, "x\n".repeat(100), ""));
            assertThat(browse()).isEmpty();
        } finally {
            run("ALTER QMGR MAXUMSGS(10000)", "mqsc");
        }
    }

    @Test
    void typedPropertiesAndTheDescriptorCanBeSelected() {
        run("text\n", "put", queue, "--property", "n=5");
        run(
                "number\n",
                "put",
                queue,
                "--int-property",
                "n=5",
                "--property",
                "eq=a=b",
                "--priority",
                "3",
                "--non-persistent",
                "--expiry",
                "60",
                "--correlation-id",
                "c1");

        assertThat(run("", "get", queue, "--all", "--json", "--selector", "n > 4 AND JMSCorrelationID = 'c1'")
                        .out())
                .hasLineCount(1)
                .contains(
                        "\"priority\":3",
                        "\"persistent\":false",
                        "\"expiresInMillis\"",
                        "\"eq\":\"a=b\"",
                        "\"n\":5",
                        "\"text\":\"number\"");
    }

    @Test
    void filesTravelWhole(@TempDir Path folder) throws Exception {
        Path text = Files.writeString(folder.resolve("a"), "one\r\ntwo");
        Path binary = Files.write(folder.resolve("b"), new byte[] {-1, 0});

        run("", "put", queue, "--file", text.toString(), binary.toString());

        assertThat(run("", "get", queue, "--raw").out()).isEqualTo("one\r\ntwo");
        assertThat(run("", "get", queue, "--json").out()).contains("\"base64\":\"/wA=\"");
        assertThat(run("", "put", queue, "--file", folder + "/c").failure()).contains("c: no such file");
    }

    @Test
    void mistakesGetOneLineWithTheCause() {
        assertThat(run("", "get", queue.toLowerCase(Locale.ROOT)).failure())
                .startsWith("2085 UNKNOWN_OBJECT_NAME")
                .contains("did you mean");
        assertThat(run("", "get", queue, "--selector", "a = = 1").failure())
                .startsWith("2459")
                .contains("position 5");
        assertThat(run("", "get", queue, "--selectr", "a").failure()).contains("did you mean --selector?");
        assertThat(run("", "get", queue, "--wait", "soon").failure()).contains("'soon' is not a number of seconds");
        assertThat(run("", "put", queue, "--priority", "10").failure()).contains("from 0 to 9");
        assertThat(run("", "put", queue, "hello").failure()).contains("standard input or --file");
    }

    private String browse() {
        return run("", "get", queue, "--all", "--browse").out();
    }
}
