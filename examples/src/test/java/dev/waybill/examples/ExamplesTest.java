package dev.waybill.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ExamplesTest {
    @Test
    void eachPrintsWhatItShould() throws Throwable {
        String[] none = {};
        assertThat(output(() -> SendAndReceive.main(none))).containsExactly("The large order is for tea");
        assertThat(output(() -> RequestAndReply.main(none))).containsExactly("The reply is TEA");
        assertThat(output(() -> PublishAndSubscribe.main(none))).containsExactly("prices/tea = 3", "prices/coffee = 4");
        assertThat(output(() -> StartTime.main(new String[] {"1"})))
                .singleElement()
                .asString()
                .matches("first \\d+ ms; then median \\d+ ms, slowest \\d+ ms");
    }

    private static List<String> output(Executable example) throws Throwable {
        PrintStream usual = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            example.execute();
        } finally {
            System.setOut(usual);
        }
        return printed.toString(UTF_8).lines().toList();
    }
}
