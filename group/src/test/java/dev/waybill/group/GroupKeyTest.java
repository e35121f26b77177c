package dev.waybill.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupKeyTest {
    private static final String KEY = "a secret of thirty-two characters\nor more, caf\u00e9";

    @TempDir
    Path folder;

    @Test
    void aKeyIsTheSameHoweverAnEditorSavesIt() throws IOException {
        List<String> saved = List.of(
                "\uFEFF" + KEY + "\n",
                KEY.replace("\n", " \r\n"),
                KEY.replace('\n', '\r'),
                KEY.replace(' ', '\u00a0'),
                KEY.replace("\u00e9", "e\u0301"));

        for (String text : saved) assertThat(tokenOf(text.getBytes(UTF_8))).isEqualTo(tokenOf(KEY.getBytes(UTF_8)));
        assertThat(tokenOf((KEY + "!").getBytes(UTF_8))).isNotEqualTo(tokenOf(KEY.getBytes(UTF_8)));
        assertThatThrownBy(() -> tokenOf(KEY.getBytes(StandardCharsets.UTF_16))).hasMessageContaining("not UTF-8");
    }

    private String tokenOf(byte[] key) throws IOException {
        return GroupKey.token(Files.write(folder.resolve("key"), key));
    }
}
