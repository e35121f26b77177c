package dev.waybill.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.Message;
import dev.waybill.server.Server;
import dev.waybill.server.ServerOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationTest {
    @TempDir
    Path folder;

    @Test
    void theLogGoesWhereLogPathSaysAndFollowsItWithItsMessages() throws Exception {
        put("data", "", "one");
        put("data", "#Log:\nLogFilePages=64\nLogPath=" + folder.resolve("first"), "two");
        put("data", "", "three");
        assertThat(folder.resolve("data/log")).isEmptyDirectory();
        put("data", "Log:\nLogPath=" + folder.resolve("second"), "four");
        assertThat(folder.resolve("first")).isEmptyDirectory();

        Files.createDirectories(folder.resolve("copy"));
        Files.copy(folder.resolve("data/log-path"), folder.resolve("copy/log-path"));
        for (String ini : List.of("", "Log:\nLogPath=" + folder.resolve("elsewhere")))
            assertThatThrownBy(() -> start("copy", ini)).hasMessageContaining("it is a copy of");

        Files.move(folder.resolve("second"), folder.resolve("third"));
        assertThatThrownBy(() -> start("data", ""))
                .hasMessageContaining("its log is not in " + folder.resolve("second"));
        assertThatThrownBy(() -> start("other", "Log:\nLogPath=" + folder.resolve("third")))
                .hasMessageContaining("another queue manager's log");
        try (Server server = start("data", "Log:\nLogPath=" + folder.resolve("third"));
                QueueManager app = QueueManager.connect(url(server))) {
            Receiver queue = app.receiver("SYSTEM.DEFAULT.LOCAL.QUEUE", null);
            for (String text : List.of("one", "two", "three", "four"))
                assertThat(queue.receive(0).message().text()).isEqualTo(text);
        }
    }

    @Test
    void whatCannotBeHonouredStopsTheStartBeforeAnythingIsMade() {
        assertThatThrownBy(() -> start("data", "ApiExitLocal:\nModule=audit"))
                .hasMessageContaining("ApiExitLocal is refused");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void aClientFindsItsChannelInATableAndMaxChannelsLimitsIt() throws Exception {
        try (Server server = start("data", "Channels:\nMaxChannels=2\nTCP:\nSvrSndBuffSize=65536");
                QueueManager admin = QueueManager.connect(url(server))) {
            admin.command("DEFINE CHANNEL(APP) CHLTYPE(SVRCONN) SHARECNV(1)");
            String url = "waybill://QM1?ccdt="
                    + Files.writeString(folder.resolve("ccdt.json"), """
          {"channel": [{"name": "APP", "clientConnection": {"queueManager": "QM1", "connection": [{"host": "127.0.0.1", "port": %d}]}}]}""".formatted(
                                    server.address().getPort()));
            try (QueueManager app = QueueManager.connect(url)) {
                assertThat(app.command("DISPLAY CHSTATUS(APP)").text()).contains("STATUS(RUNNING)");
                assertThatThrownBy(() -> QueueManager.connect(url)).hasMessageContaining("MaxChannels of 2");
            }
        }
    }

    private void put(String data, String ini, String text) throws Exception {
        try (Server server = start(data, ini);
                QueueManager app = QueueManager.connect(url(server))) {
            app.put1("SYSTEM.DEFAULT.LOCAL.QUEUE", Message.ofText(text), 0);
        }
    }

    private Server start(String data, String ini) throws Exception {
        return Server.start(new ServerOptions("QM1", folder.resolve(data), "127.0.0.1", 0, null)
                .withConfig(Files.writeString(folder.resolve("qm.ini"), ini)));
    }

    private static String url(Server server) {
        return "waybill://127.0.0.1:" + server.address().getPort();
    }
}
