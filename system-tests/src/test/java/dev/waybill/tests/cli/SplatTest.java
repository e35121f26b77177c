package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class SplatTest extends CliFixture {
    @Test
    void eachPatternIsNamedFromARealRunAndADriftIsReported(@TempDir Path folder) throws Exception {
        run("DEF QL(REPLIES)", "mqsc");
        try (QueueManager tuned = connect("tuned");
                QueueManager back = connect("back");
                QueueManager watcher = connect("watcher")) {
            for (int i = 0; i < 20; i++) {
                exchange(tuned, back, watcher);
                try (QueueManager once = connect("once<%26>")) {
                    exchange(once, back, watcher);
                }
            }
        }
        Map.of("tuned", "optimised front end", "once*", "front end", "back", "back end", "watcher", "trigger monitor")
                .forEach((application, pattern) -> assertThat(
                                run("", "splat", application, "--json").out())
                        .contains("\"pattern\":\"" + pattern + "\""));

        String best = Files.writeString(
                        folder.resolve("best.json"),
                        run("", "splat", "tuned", "--json").out())
                .toString();
        assertThat(run("", "splat", "tuned", "--against", best).err()).contains("alike");
        Result drifted = run("", "splat", "once<&>", "--against", best);
        assertThat(drifted.err()).contains("connects 0.50 against 0.03");
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(drifted.out().getBytes(UTF_8)));
        assertThat(svg.getElementsByTagName("polygon").getLength()).isEqualTo(2);
        assertThat(svg.getDocumentElement().getTextContent()).contains("once<&>: front end");
    }

    private void exchange(QueueManager front, QueueManager back, QueueManager watcher) throws MqException {
        front.put1(queue, Message.ofText("request"), 0);
        watcher.open(queue, Mqi.MQOO_BROWSE).get(GetOptions.of(Mqi.MQGMO_BROWSE_FIRST));
        back.put1(
                "REPLIES",
                back.open(queue, Mqi.MQOO_INPUT_SHARED).get(GetOptions.DEFAULT).message(),
                0);
        front.open("REPLIES", Mqi.MQOO_INPUT_SHARED).get(GetOptions.DEFAULT);
    }

    private static QueueManager connect(String application) throws MqException {
        return QueueManager.connect(url() + "?application=" + application);
    }
}
