package dev.waybill.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditLogTest {
    @Test
    void itKeepsTheLatestEightFiles(@TempDir Path folder) throws IOException {
        try (AuditLog log = new AuditLog(folder, 100)) {
            for (int i = 0; i < 12; i++) log.record("REFUSED", Map.of("USERID", "line\nbreak " + i));
        }

        assertThat(folder.toFile().list()).hasSize(8);
        assertThat(Files.readString(folder.resolve("audit.log")))
                .hasLineCount(1)
                .contains("break 11");
        assertThat(Files.readString(folder.resolve("audit.log.7"))).contains("break 4");
    }

    @Test
    void aRefusalInALoopIsCounted(@TempDir Path folder) throws IOException {
        try (AuditLog log = new AuditLog(folder, 10_000)) {
            for (int i = 0; i < 1000; i++) log.record("REFUSED", Map.of("USERID", "ann"));
        }
        assertThat(Files.readString(folder.resolve("audit.log")))
                .hasLineCount(2)
                .contains("\"REPEATS\":\"999\"");
    }
}
