package dev.waybill.tests.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueManager;
import dev.waybill.jms.WaybillConnectionFactory;
import dev.waybill.protocol.Mqi;
import dev.waybill.tests.Eventually;
import dev.waybill.tests.QueueManagerProcess;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarayanaTest {
    @TempDir
    Path folder;

    /** Killed at a commit, the decision is logged and recovery commits. Killed at the last prepare, it rolls back. */
    @ParameterizedTest
    @CsvSource({"commit, first second, ''", "prepare, first, second"})
    void waybillAndH2AgreeAfterTheApplicationAndTheQueueManagerAreKilled(String step, String moved, String left)
            throws Exception {
        try (java.sql.Connection sql = NarayanaApplication.database(folder).getConnection();
                Statement statement = sql.createStatement()) {
            statement.execute("CREATE TABLE orders (name VARCHAR(20))");
        }
        try (var queueManager = new QueueManagerProcess(folder.resolve("QM1"), "256m")) {
            try (QueueManager admin = QueueManager.connect(queueManager.url())) {
                admin.command("DEFINE QLOCAL(IN)");
                admin.command("DEFINE QLOCAL(OUT)");
                for (String order : List.of("first", "second"))
                    admin.put1("IN", dev.waybill.protocol.Message.ofText(order), Mqi.MQPMO_NONE);
            }
            Process application = launch(queueManager.url(), step);
            try {
                Eventually.holds(() -> output().contains(Stall.SIGN) || !application.isAlive());
                assertThat(output()).contains(Stall.SIGN);
            } finally {
                application.destroyForcibly().waitFor();
            }
        }

        try (var queueManager = new QueueManagerProcess(folder.resolve("QM1"), "256m");
                XAJMSContext context = new WaybillConnectionFactory(queueManager.url()).createXAContext()) {
            assertThat(context.getXAResource().recover(XAResource.TMSTARTRSCAN)).hasSize(1);
            assertThat(List.of(browse(context, "IN"), browse(context, "OUT"))).containsExactly("", "first");

            assertThat(launch(queueManager.url(), "recover").waitFor())
                    .as(output())
                    .isZero();

            assertThat(context.getXAResource().recover(XAResource.TMSTARTRSCAN))
                    .as(output())
                    .isEmpty();
            assertThat(List.of(browse(context, "IN"), browse(context, "OUT"), rows()))
                    .containsExactly(left, moved, moved);
        }
    }

    private Process launch(String url, String step) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        NarayanaApplication.class.getName(),
                        url,
                        folder.toString(),
                        step)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    private String rows() throws Exception {
        try (java.sql.Connection sql = NarayanaApplication.database(folder).getConnection();
                Statement statement = sql.createStatement();
                ResultSet row =
                        statement.executeQuery("SELECT LISTAGG(name, ' ') WITHIN GROUP (ORDER BY name) FROM orders")) {
            assertThat(row.next()).isTrue();
            return row.getString(1);
        }
    }

    private static String browse(JMSContext context, String queue) throws JMSException {
        List<String> texts = new ArrayList<>();
        Enumeration<?> all = context.createBrowser(context.createQueue(queue)).getEnumeration();
        for (Object message : Collections.list(all)) texts.add(((TextMessage) message).getText());
        return String.join(" ", texts);
    }
}
