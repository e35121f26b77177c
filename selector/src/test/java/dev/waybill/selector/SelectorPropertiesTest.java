package dev.waybill.selector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SelectorPropertiesTest {
    private static final int MESSAGES = 40;

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    @Property(seed = "1", tries = 4_000)
    void theEvaluatorAgreesWithTheReference(@ForAll("seeds") long seed) throws InvalidSelector {
        Samples samples = new Samples(seed);
        Samples.Term term = samples.condition(3);
        Selector selector = Selector.parse(term.text());
        Selector negated = Selector.parse("NOT " + term.text());

        assertThat(messages(samples))
                .as(term.text())
                .allMatch(m -> selector.matches(m::get) == Reference.is(true, term.of(m::get)))
                .allMatch(m -> negated.matches(m::get) == Reference.is(false, term.of(m::get)));
    }

    @Property(seed = "2", tries = 4_000)
    void aPlanProposesEveryMessageThatMatches(@ForAll("seeds") long seed) throws InvalidSelector {
        Samples samples = new Samples(seed);
        Selector selector = Selector.parse(samples.condition(3).text());

        assertWellFormed(selector.plan());
        assertThat(messages(samples))
                .as(selector.text())
                .noneMatch(m -> selector.matches(m::get) && !Plans.proposes(selector.plan(), m::get));
    }

    @Example
    void noPairOfNumbersAtTheEdgesIsMissed() throws InvalidSelector {
        for (Number literal : Samples.NUMBERS) {
            for (String relation : Samples.RELATIONS) {
                Selector selector =
                        Selector.parse("x" + relation + Samples.literal(literal).text());
                assertThat(Samples.NUMBERS)
                        .as(selector.text())
                        .noneMatch(n -> selector.matches(name -> n) && !Plans.proposes(selector.plan(), name -> n));
            }
        }
    }

    @Property(seed = "3", tries = 4_000)
    void damagedTextIsParsedOrRefusedWithAPosition(@ForAll("seeds") long seed) {
        Samples samples = new Samples(seed);
        Random random = new Random(~seed);
        StringBuilder text = new StringBuilder(samples.condition(2).text());
        text.setCharAt(random.nextInt(text.length()), (char) random.nextInt(128));
        if (random.nextBoolean()) text.setLength(random.nextInt(text.length()));
        try {
            assertWellFormed(Selector.parse(text.toString()).plan());
        } catch (InvalidSelector e) {
            assertThat(e.position()).as("%s", text).isBetween(1, text.length() + 1);
        }
    }

    private static Stream<Map<String, Object>> messages(Samples samples) {
        return Stream.generate(samples::message).limit(MESSAGES);
    }

    private static void assertWellFormed(Plan plan) {
        if (plan instanceof Plan.Lookup lookup) {
            assertThat(lookup.low()).isGreaterThan(IndexKey.NONE).isLessThanOrEqualTo(lookup.high());
        } else if (plan instanceof Plan.AnyOf any) {
            assertThat(any.branches()).doesNotContain(new Plan.Scan());
            any.branches().forEach(SelectorPropertiesTest::assertWellFormed);
        } else if (plan instanceof Plan.AllOf all) {
            assertThat(all.branches()).hasSizeBetween(2, 3).doesNotContain(new Plan.Scan());
            all.branches().forEach(SelectorPropertiesTest::assertWellFormed);
        }
    }
}
