package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MqscScriptTest {
    @Test
    void aPlusContinuesAtTheFirstNonBlankAndAMinusAtColumnOne() throws Exception {
        assertThat(texts("DEF QL(A) DESCR('one +\n   two-\n  three')"))
                .containsExactly("DEF QL(A) DESCR('one two  three')");
    }

    @Test
    void commentsAreSkippedEvenWithinACommand() throws Exception {
        var script = new MqscScript(new StringReader("* it's a comment +\n\nDEF QL(A) +\n* ALTDATE(x) +\n  REPLACE\n"));

        assertThat(script.next())
                .isEqualTo(new MqscScript.Command("DEF QL(A) REPLACE", 3, List.of("DEF QL(A) +", "  REPLACE")));
        assertThat(script.next()).isNull();
    }

    @Test
    void aSemicolonEndsACommandUnlessItIsQuoted() throws Exception {
        assertThat(texts("DEF QL(A) DESCR('a;''+\nb;'); DIS QL(A); * both\nDIS QMGR +\n;"))
                .containsExactly("DEF QL(A) DESCR('a;''b;')", "DIS QL(A)", "DIS QMGR");
    }

    @Test
    void aScriptAsWindowsSavesItGivesTheSameCommands() throws Exception {
        assertThat(texts("\uFEFF* top\r\n\tDEF QL(A) + \t\r\n\tREPLACE\r\nDIS QMGR"))
                .containsExactly("DEF QL(A) REPLACE", "DIS QMGR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"END", "exit", " Quit;"})
    void nothingIsRunAfterTheEnd(String ending) throws Exception {
        assertThat(texts("DIS QMGR\n" + ending + "\nDELETE QL(A)")).containsExactly("DIS QMGR");
    }

    @Test
    void aCommandIsGivenWithoutWaitingForTheNextLine() throws Exception {
        Reader terminal = new Reader() {
            private final Reader typed = new StringReader("DIS QMGR\n");

            @Override
            public int read(char[] target, int offset, int length) throws IOException {
                int count = typed.read(target, offset, length);
                assertThat(count).as("a read that would block").isPositive();
                return count;
            }

            @Override
            public void close() {}
        };

        assertThat(new MqscScript(terminal).next().text()).isEqualTo("DIS QMGR");
    }

    @Test
    void aCommandThatWasCutShortIsAMistake() throws Exception {
        String half = texts("DEF QL(A) REPLACE +").get(0);

        assertThatThrownBy(() -> Lexer.words(half)).hasMessageContaining("no line follows");
    }

    private static List<String> texts(String text) throws IOException {
        var script = new MqscScript(new StringReader(text));
        List<String> texts = new ArrayList<>();
        for (MqscScript.Command command; (command = script.next()) != null; ) texts.add(command.text());
        return texts;
    }

    @Test
    void sequenceNumbersInColumns73To80AreDropped() {
        String numbered = "%-72s00010000\n%-72sABC00020\r\n".formatted("DEFINE QLOCAL(A) +", "  MAXDEPTH(12345678)");
        assertThat(MqscScript.commandsOf(numbered))
                .extracting(MqscScript.Command::text)
                .containsExactly("DEFINE QLOCAL(A) MAXDEPTH(12345678)");
    }
}
