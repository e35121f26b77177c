package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TryGroupTest {
    @Test
    void aDataFolderThatIsAFileIsRefusedWithTheRemedy(@TempDir Path folder) throws Exception {
        String file = Files.createFile(folder.resolve("file")).toString();
        var output = new ByteArrayOutputStream();

        assertThat(Main.run(InputStream.nullInputStream(), output, output, "try-group", "--data", file))
                .isEqualTo(1);
        assertThat(output.toString(UTF_8)).contains("cannot write in " + file, "--data");
    }
}
