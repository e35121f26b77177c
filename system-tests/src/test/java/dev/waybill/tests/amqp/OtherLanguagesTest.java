package dev.waybill.tests.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.MapMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Runs the examples, with Qpid Proton's Python binding and with rhea. */
class OtherLanguagesTest extends AmqpFixture {
    private static final Path EXAMPLES = Path.of("..", "examples");
    private static final String PYTHON = "/usr/bin/python3";

    @Test
    void pythonAsksAndAnswers() throws Exception {
        assumeTrue(succeeds(PYTHON, "-c", "import proton"), "python3-qpid-proton is not installed");
        put("unselected");

        assertThat(run(PYTHON, "python/request_reply.py")).isEqualTo("The reply is TEA");
        assertThat(drain()).containsExactly("unselected1");
    }

    @Test
    void nodeSendsMapsThatJakartaMessagingReads() throws Exception {
        assumeTrue(
                Files.exists(EXAMPLES.resolve("node/node_modules/rhea")) && succeeds("node", "--version"),
                "rhea is not installed");

        assertThat(run("node", "node/orders.js")).isEqualTo("The large order is for tea");
        JMSContext own = own();
        JMSConsumer consumer = own.createConsumer(own.createQueue("Q"));
        MapMessage left = (MapMessage) consumer.receive(PATIENCE);
        assertThat(List.of(left.getString("item"), left.getInt("cups"), left.getIntProperty("size")))
                .containsExactly("coffee", 1, 1);
        assertThat(consumer.receiveNoWait()).isNull();
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException absent) {
            return false;
        }
    }

    private String run(String program, String example) throws Exception {
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(
                program,
                EXAMPLES.resolve(example).toString(),
                "127.0.0.1:" + door.address().getPort(),
                "Q");
        builder.environment().put("WAYBILL_PASSWORD", token());
        Process process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(PATIENCE, TimeUnit.MILLISECONDS) && process.exitValue() == 0)
                    .as(Files.readString(output))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(output).strip();
    }
}
