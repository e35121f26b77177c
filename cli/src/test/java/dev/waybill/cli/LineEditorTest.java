package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.admin.MqscScript;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;

class LineEditorTest {
    @Test
    void tabCompletesKeywordsAndValuesAcrossLinesAndTheArrowRecallsOne() throws IOException {
        byte[] keys = "alter qlo\ta) +\nmaxde\t7) put(dis\t)\ndis ql('a b') curd\t\n\033OA\n".getBytes(UTF_8);
        Terminal terminal = new DumbTerminal(
                "test", "xterm", new ByteArrayInputStream(keys), OutputStream.nullOutputStream(), UTF_8);
        terminal.setSize(new Size(120, 40));
        try (LineEditor editor = new LineEditor(terminal)) {
            MqscScript script = new MqscScript(editor);
            assertThat(script.next().text()).isEqualTo("alter QLOCAL(a) MAXDEPTH(7) put(DISABLED)");
            assertThat(script.next().text()).isEqualTo("dis ql('a b') CURDEPTH");
            assertThat(script.next().text()).isEqualTo("dis ql('a b') CURDEPTH");
        }
    }
}
