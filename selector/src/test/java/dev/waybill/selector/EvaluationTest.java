package dev.waybill.selector;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluationTest {
    private static final String UPPER_ID = "ID:" + "0A1B2C3D4E5F".repeat(4);
    private static final String LOWER_ID = "ID:" + "0a1b2c3d4e5f".repeat(4);
    private static final Fields MESSAGE = Map.<String, Object>ofEntries(
            entry("b", (byte) 3),
            entry("h", (short) 300),
            entry("i", Integer.MAX_VALUE),
            entry("odd", 16_777_217),
            entry("min", Long.MIN_VALUE),
            entry("f", 0.1f),
            entry("d", 0.1),
            entry("nan", Double.NaN),
            entry("yes", true),
            entry("no", false),
            entry("two", "2"),
            entry("s", "it's 50%_off"),
            entry("emoji", "a😀b"),
            entry("$größe_1", 1),
            entry("ın", 1),
            entry("Root.MQMD.Priority", 4))::get;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUE",
                "yes",
                "not no aNd yes = True",
                "\tb\n=\r\f3 ",
                "$größe_1 = 1 AND ın = 1 AND Root.MQMD.Priority = 4",
                "B IS NULL AND b IS NOT NULL",
                "s = 'it''s 50%_off' AND '' <> ''''",
                "h = 0454 AND h = 0x12C AND h = 0b1_0010_1100 AND h = 300L AND h = 3_0_0",
                "h = 3E2 AND h = 300. AND h = .3e+3 AND h = 300f AND h = 300D AND h = 0x1.2Cp8 AND 09.5 = 9.5",
                "0xE+1 = 15 AND 0xFFFFFFFFFFFFFFFF = -1 AND 0.0e-999 = 0",
                "min = -9223372036854775808 AND min = -9223372036854775808L AND min = 9223372036854775807 + 1",
                "2 < b AND 299 < h AND b = 3.0",
                "f = 0.1f AND f <> 0.1 AND d = 0.1 AND f > d",
                "odd = 16777216f AND odd <> 16777216.0",
                "i + b < 0 AND i + 3 > 0",
                "b * b * h = 2700 AND 7 / 2 = 3 AND 7 / 2.0 = 3.5",
                "1 + 2 * b = 7 AND (1 + 2) * b = 9 AND 10 - b - 2 = 5 AND 18 / b / 2 = 3",
                "- -b = +3 AND -b = -3 AND 2 - -b = 5",
                "b / 0.0 > 1e308 AND 0.0 = -0.0 AND nan <> nan",
                "yes OR no AND no",
                "NOT b = 4",
                "(b = 3) = yes",
                "missing = 1 OR yes",
                "b BETWEEN 3 AND 3 AND b NOT BETWEEN 4 AND 5",
                "b NOT BETWEEN missing AND 2",
                "two IN ('1', '2') AND two NOT IN ('3') AND b NOT IN ('3')",
                "s LIKE 'it%' AND s LIKE '%off' AND s LIKE '%50%' AND s LIKE 'i_''s%' AND two LIKE '%2%%'",
                "s LIKE '%50!%!_off' ESCAPE '!' AND s LIKE 'it''s 50%%%_off' ESCAPE '%'",
                "emoji LIKE 'a_b' AND emoji NOT LIKE 'a__b' AND s LIKE '%😀_off' ESCAPE '😀'",
            })
    void isTrue(String text) throws InvalidSelector {
        assertThat(Selector.parse(text).matches(MESSAGE)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FALSE",
                "two > 1",
                "two = 2",
                "two <> 2",
                "yes = 'true'",
                "1 = 'a'",
                "two < s",
                "yes > no",
                "nan = nan",
                "nan >= 0",
                "missing = 1 AND no",
                "b BETWEEN 4 AND 2",
                "two BETWEEN 1 AND 3",
                "two NOT BETWEEN 1 AND 3",
                "b IN ('3')",
                "b LIKE '%'",
                "s LIKE 'IT%'",
                "s LIKE '.*'",
                "two LIKE ''",
                "missing IS NOT NULL",
            })
    void isFalse(String text) throws InvalidSelector {
        assertThat(Selector.parse(text).matches(MESSAGE)).isFalse();
        assertThat(Selector.parse("NOT (" + text + ")").matches(MESSAGE)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "missing",
                "missing = 1",
                "missing <> 1",
                "missing + 1 > 0",
                "missing NOT IN ('a')",
                "missing NOT LIKE '%'",
                "missing BETWEEN 1 AND 2",
                "missing AND yes",
                "missing OR no",
                "b / 0 = 0",
                "1 / 0 = b",
                "two + 1 = 3",
                "+two = two",
                "b",
                "(NOT NOT b) = b",
            })
    void isUnknown(String text) throws InvalidSelector {
        assertThat(Selector.parse(text).matches(MESSAGE)).isFalse();
        assertThat(Selector.parse("NOT (" + text + ")").matches(MESSAGE)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"JMSMessageID = '?'", "'?' = JMSCorrelationID", "JMSCorrelationID IN ('x', '?')"})
    void anIdMatchesInEitherCase(String form) throws InvalidSelector {
        Selector selector = Selector.parse(form.replace("?", UPPER_ID));
        assertThat(selector.matches(name -> LOWER_ID)).isTrue();
        assertThat(Plans.proposes(selector.plan(), name -> LOWER_ID)).isTrue();
    }

    @Test
    void otherStringsKeepTheirCase() {
        String notHex = UPPER_ID.replace('F', 'G');
        assertThat(Selector.equalTo("JMSMessageID", UPPER_ID).matches(name -> LOWER_ID))
                .isTrue();
        assertThat(Selector.equalTo("other", UPPER_ID).matches(name -> UPPER_ID))
                .isTrue();
        assertThat(Selector.equalTo("JMSCorrelationID", notHex).matches(name -> notHex))
                .isTrue();
        assertThat(Selector.equalTo("JMSCorrelationID", "ID:AB").matches(name -> "ID:AB"))
                .isTrue();
    }

    @Test
    void builtSelectorsMeanWhatTheirTextSays() throws InvalidSelector {
        Selector either = Selector.parse("no OR yes");
        Selector hit = Selector.equalTo("s", "it's 50%_off").and(either);
        Selector miss = Selector.equalTo("s", "other").and(either);

        assertThat(hit.matches(MESSAGE)).isTrue();
        assertThat(Selector.parse(hit.text()).matches(MESSAGE)).isTrue();
        assertThat(miss.matches(MESSAGE)).isFalse();
        assertThat(Selector.parse(miss.text()).matches(MESSAGE)).isFalse();
    }

    @Test
    @Timeout(10)
    void manyWildcardsDoNotTakeExponentialTime() throws InvalidSelector {
        Selector selector = Selector.parse("s LIKE '" + "%a".repeat(5_000) + "b'");
        assertThat(selector.matches(name -> "a".repeat(100_000))).isFalse();
    }
}
