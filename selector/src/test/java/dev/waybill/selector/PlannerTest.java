package dev.waybill.selector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.selector.Plan.AllOf;
import dev.waybill.selector.Plan.AnyOf;
import dev.waybill.selector.Plan.Lookup;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
    private static final List<Object> VALUES = List.of(
            true,
            false,
            "",
            "4",
            "ab",
            "abc",
            "abcd",
            "abd",
            (byte) -5,
            (short) 3,
            4,
            5L,
            0,
            -0.0,
            -0.0f,
            4f,
            4.5f,
            4.0,
            0.1,
            0.1f,
            1_800_000_000_000L,
            1_800_000_000_001L,
            Double.NaN,
            Float.NaN,
            Double.NEGATIVE_INFINITY);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x",
                "NOT x",
                "NOT NOT x",
                "x <> TRUE",
                "x = 'abc'",
                "x IN ('ab', '4', '')",
                "x LIKE 'abc%'",
                "x LIKE 'abc'",
                "x = 4",
                "x = 0",
                "x = -5",
                "x = 2 * 2",
                "x = 0.1",
                "x = 0.1f",
                "x > 4",
                "x >= 4",
                "4 > x",
                "x < 0",
                "x <= -0.0",
                "x > 1800000000000",
                "x BETWEEN 3 AND 4.5",
                "x NOT BETWEEN 0 AND 4",
                "x = 'ab' OR x > 4",
                "NOT (NOT x = 4 OR FALSE)",
            })
    void anIndexProposesJustWhatMatches(String text) throws InvalidSelector {
        Selector selector = Selector.parse(text);
        assertThat(VALUES.stream().filter(value -> Plans.proposes(selector.plan(), name -> value)))
                .isNotEmpty()
                .containsExactlyElementsOf(VALUES.stream()
                        .filter(value -> selector.matches(name -> value))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUE",
                "1 = 1",
                "x <> 1",
                "x <> 'a'",
                "x = y",
                "x + 1 = 2",
                "x IS NULL",
                "x IS NOT NULL",
                "x LIKE '%a'",
                "x LIKE '_a%'",
                "x NOT LIKE 'a%'",
                "x NOT IN ('a')",
                "NOT x > 1",
                "x = 1 OR y <> 1",
            })
    void whatNoIndexServesIsScanned(String text) throws InvalidSelector {
        assertThat(plan(text)).isEqualTo(new Plan.Scan());
    }

    @ParameterizedTest
    @ValueSource(strings = {"FALSE", "1 = 2", "x = 1 / 0", "x > 0.0 / 0", "x > 2 AND x < 1", "x <> 1 AND NOT TRUE"})
    void whatCannotMatchProposesNothing(String text) throws InvalidSelector {
        assertThat(plan(text)).isEqualTo(new AnyOf(List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            x >= 1 AND (y <> 1 AND 5 >= x) ; x BETWEEN 1 AND 5
            x = 'a' AND y LIKE '%b'        ; x = 'a'
            x LIKE 'a!%' ESCAPE '!'        ; x = 'a%'
            x = 'a' OR x = 'b' OR x = 'a'  ; x IN ('a', 'b')
            NOT (x AND y)                  ; x = FALSE OR y = FALSE
            """)
    void equivalentFormsShareAPlan(String text, String simpler) throws InvalidSelector {
        assertThat(plan(text)).isEqualTo(plan(simpler)).isNotEqualTo(new Plan.Scan());
    }

    @Test
    void equalityIsAPoint() throws InvalidSelector {
        IndexKey whole = new IndexKey("x", 0);
        assertThat(plan("x = 'abc'")).isEqualTo(point(whole, "abc"));
        assertThat(plan("x LIKE 'abc%z'")).isEqualTo(point(new IndexKey("x", 3), "abcd"));
        assertThat(plan("x = 7")).isEqualTo(new AnyOf(List.of(point(whole, 7), point(whole, 7f))));
    }

    @Test
    void anAndKeepsItsThreeNarrowestBranches() throws InvalidSelector {
        Selector selector = Selector.parse("n > 1 AND urgent AND city LIKE 'L%' AND kind = 'a'")
                .and(Selector.equalTo("JMSCorrelationID", "c"));
        assertThat(selector.plan())
                .isEqualTo(
                        new AllOf(List.of(plan("JMSCorrelationID = 'c'"), plan("kind = 'a'"), plan("city LIKE 'L%'"))));
    }

    @Test
    void aMessageThatNoLookupCanMatchIsNotFiled() {
        assertThat(new IndexKey("x", 0).keyOf(name -> null)).isEqualTo(IndexKey.NONE);
        assertThat(new IndexKey("x", 0).keyOf(name -> Float.NaN)).isEqualTo(IndexKey.NONE);
        assertThat(new IndexKey("x", 3).keyOf(name -> "ab")).isEqualTo(IndexKey.NONE);
        assertThat(new IndexKey("x", 3).keyOf(name -> 1234)).isEqualTo(IndexKey.NONE);
    }

    @Test
    void similarStringsHaveDistinctKeys() {
        IndexKey index = new IndexKey("x", 0);
        assertThat(IntStream.range(0, 200_000)
                        .mapToLong(n -> index.keyOf(name -> Integer.toString(n, 36)))
                        .distinct()
                        .count())
                .isEqualTo(200_000);
    }

    private static Plan plan(String text) throws InvalidSelector {
        return Selector.parse(text).plan();
    }

    private static Plan point(IndexKey index, Object value) {
        long key = index.keyOf(name -> value);
        return new Lookup(index, key, key);
    }
}
