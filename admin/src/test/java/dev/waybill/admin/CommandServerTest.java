package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.CommandResult.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandServerTest {
    private final Definitions definitions = new Definitions();
    private final CommandServer server = new CommandServer(definitions);

    @Test
    void aDisplayHasRunmqscsLayout() {
        run("def ql(queue1), descr('It''s long enough to need a whole line') noshare maxdepth ( 5 )");
        definitions.depths.put("QUEUE1", 200);

        assertThat(run("dis ql(queue1) share maxdepth descr curdepth").text()).isEqualTo("""
                AMQ8409I: Display Queue details.
                   QUEUE(QUEUE1)                           TYPE(QLOCAL)
                   CURDEPTH(200)
                   DESCR(It's long enough to need a whole line)
                   MAXDEPTH(5)                             NOSHARE""");
        assertThat(run("dis q(queue1) curdepth share").json())
                .endsWith("\"objects\":[{\"QUEUE\":\"QUEUE1\",\"TYPE\":\"QLOCAL\",\"CURDEPTH\":200,\"SHARE\":false}]}");
    }

    @Test
    void defineFillsGapsFromLikeOrElseTheDefaultQueue() {
        run("DEFINE QLOCAL(MODEL) DEFPRTY(3)");
        run("DEFINE QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) REPLACE MAXDEPTH(7)");
        run("DEFINE QLOCAL(A)");
        run("DEFINE QLOCAL(B) LIKE(MODEL) PUT(DISABLED)");

        assertThat(run("DIS QL(A)").text()).contains("MAXDEPTH(7)", "DEFPRTY(0)", "DESCR( )");
        assertThat(run("DIS QL(B)").text()).contains("MAXDEPTH(999999999)", "DEFPRTY(3)", "PUT(DISABLED)");
        assertThat(run("DEF QL(C) LIKE(MODLE)").text()).contains("AMQ8147E", "did you mean MODEL?");
    }

    @Test
    void alterKeepsWhatItDoesNotNameAndReplaceResetsIt() {
        run("DEF QL(A) MAXDEPTH(7)");
        assertThat(run("ALTER QL(A) DEFPRTY(2)").text()).startsWith("AMQ8008I");
        assertThat(run("DEF QL(A) NOREPLACE").text()).startsWith("AMQ8150E");
        assertThat(run("DIS QL(A)").text()).contains("MAXDEPTH(7)", "DEFPRTY(2)");

        run("DEF QL(A) REPLACE DEFPRTY(1)");

        assertThat(run("DIS QL(A)").text()).contains("MAXDEPTH(999999999)", "DEFPRTY(1)");
    }

    @Test
    void theQueueManagerIsAlteredAndDisplayed() {
        assertThat(run("alter qmgr maxumsgs(50)").text()).startsWith("AMQ8005I");
        assertThat(run("display qmgr").text()).contains("AMQ8408I", "QMNAME(QM1)", "MAXUMSGS(50)");
    }

    @Test
    void onlyQuotesKeepANamesCase() {
        run("DEF QL('orders')");

        assertThat(run("DIS QL('orders')").status()).isEqualTo(Status.PROCESSED);
        assertThat(run("CLEAR QL(orders)").text())
                .contains("no queue ORDERS on QM1 (did you mean orders?); quotes keep");
    }

    @Test
    void deleteNeedsPurgeOrAClear() {
        for (String name : List.of("A", "B")) {
            run("DEF QL(" + name + ")");
            definitions.depths.put(name, 1);
        }

        assertThat(run("DELETE QL(A)").text()).contains("AMQ8143E", "2055");
        assertThat(run("DELETE QL(A) PURGE").text()).startsWith("AMQ8007I");
        assertThat(run("CLEAR QL(B)").text()).startsWith("AMQ8022I");
        assertThat(run("DELETE QL(B)").text()).startsWith("AMQ8007I");
        assertThat(run("DIS QL(*)").status()).isEqualTo(Status.FAILED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DIS Q(*) TYPE(QLOCAL)               | A.1 A.2 B
            DIS QL(A.*)                         | A.1 A.2
            DIS QL(*) WHERE(CURDEPTH GT 9)      | A.2
            DIS QS(*) WHERE(CURDEPTH LE 9)      | A.1 B
            DIS QS(A*) WHERE(UNCOM EQ NO)       | A.1 A.2
            DIS QL(*) WHERE(MAXDEPTH LT 100)    | B
            DIS QL(*) WHERE(SHARE EQ NO)        | B
            DIS QL(*) WHERE(DESCR LK 'pay*')    | A.1
            DIS QL(*) WHERE(DESCR NL 'pay*')    | A.2 B
            DIS QL(*) WHERE(DESCR EQ ' ')       | A.2 B
            """)
    void genericNamesAndFiltersPickQueues(String command, String expected) {
        run("DEF QL(A.1) DESCR('payments')");
        run("DEF QL(A.2)");
        run("DEF QL(B) NOSHARE MAXDEPTH(20)");
        definitions.depths.putAll(Map.of("A.1", 9, "A.2", 10));

        assertThat(run(command)
                        .text()
                        .lines()
                        .filter(line -> line.startsWith("   QUEUE("))
                        .map(line -> line.substring(9, line.indexOf(')'))))
                .containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEFNE QL(A)                      |  1, DEFNE     | did you mean DEFINE?
            DEFINE                           |  7:           | needs a type of object
            DEFINE QLOCL(A)                  |  8, QLOCL     | did you mean QLOCAL?
            DELETE QMGR                      |  8, QMGR      | not a type of object for DELETE
            DEF QL                           |  5, QL        | needs a value in brackets
            DEF QL(A-B)                      |  8, A-B       | has '-' at position 2
            DEF QL(A MAXDEPTH(1)             |  7, QL        | bracket after QL is not closed
            DEF QL(A) MAXDEPT(1)             | 11, MAXDEPT   | did you mean MAXDEPTH?
            DEF QL(A) MAXDEPTH(5,000)        | 22, 000       | takes one value
            DEF QL(A) DEFPRTY(10)            | 19, 10        | from 0 to 9
            DEF QL(A) PUT(ENABLE)            | 15, ENABLE    | did you mean ENABLED?
            DEF QL(A) SHARE NOSHARE          | 17, NOSHARE   | contradicts SHARE
            DEF QL(A) SHARE(YES)             | 11, SHARE     | takes no value
            DEF QL(A) DEFPRTY(1) DEFPRTY(2)  | 22, DEFPRTY   | given twice
            DEF QL(A) CURDEPTH(1)            | 11, CURDEPTH  | displayed but not set
            DEF QL(A) DESCR('open)           | 17, '         | quote is not closed
            DEF QL(A) DESCR("text")          | 17, "text"    | plain apostrophe
            DIS QL(*A)                       |  8, *A        | only at the end
            DIS QL(*) WHERE(CURDEPTH > 0)    | 26, >         | use one of EQ, NE
            DIS QL(*) WHERE(CURDEPTH GT X)   | 29, X         | with a number
            """)
    void aMistakeGivesItsPositionWordAndCause(String command, String where, String cause) {
        CommandResult result = run(command);

        assertThat(result.status()).isEqualTo(Status.SYNTAX_ERROR);
        assertThat(result.text()).contains("AMQ8405I", "At position " + where, cause);
        assertThat(definitions.list(ObjectType.QLOCAL)).isEmpty();
    }

    @Test
    void commandsWaitTheirTurnHoweverManyThereAre() {
        List<String> answers = new ArrayList<>();
        Consumer<CommandResult> answer = result -> answers.add(result.text().substring(0, 8));
        server.run("DEF QL(A)", answer);
        for (int i = 0; i < 20_000; i++) server.run("DEF QL(A)", answer);
        assertThat(answers).isEmpty();

        definitions.sync();

        assertThat(answers.remove(0)).isEqualTo("AMQ8006I");
        assertThat(answers).hasSize(20_000).containsOnly("AMQ8150E");
    }

    private CommandResult run(String mqsc) {
        List<CommandResult> answers = new ArrayList<>();
        server.run(mqsc, answers::add);
        definitions.sync();
        assertThat(answers).hasSize(1);
        return answers.get(0);
    }
}
