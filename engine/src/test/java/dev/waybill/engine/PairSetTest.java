package dev.waybill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class PairSetTest {
    private record Pair(long first, long second) {}

    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void itAgreesWithATreeSet(@ForAll long seed) {
        Random random = new Random(seed);
        PairSet set = new PairSet();
        TreeSet<Pair> model =
                new TreeSet<>(Comparator.comparingLong(Pair::first).thenComparingLong(Pair::second));
        int spread = 1 << random.nextInt(2, 14);
        int drift = random.nextInt(-1, 2);
        for (int step = 0; step < 12_000; step++) {
            Pair pair = new Pair((long) drift * step + random.nextInt(spread), random.nextInt(2000));
            Pair next = model.ceiling(pair);
            assertThat(set.seek(pair.first, pair.second) ? new Pair(set.first(), set.second()) : null)
                    .isEqualTo(next);
            boolean growing = step / 3000 % 2 == 0;
            if (random.nextInt(10) < (growing ? 9 : 1)) {
                set.add(pair.first, pair.second);
                model.add(pair);
            } else if (!model.isEmpty()) {
                Pair gone = next == null || random.nextBoolean() ? model.first() : next;
                set.remove(gone.first, gone.second);
                model.remove(gone);
            }
            if (step % 100 != 0) continue;
            long low = pair.first - random.nextInt(3000);
            assertThat(set.size()).isEqualTo(model.size());
            assertThat(set.leastSecond(low, pair.first, pair.second))
                    .isEqualTo(model.stream()
                            .filter(other ->
                                    other.first >= low && other.first <= pair.first && other.second >= pair.second)
                            .mapToLong(Pair::second)
                            .min()
                            .orElse(Long.MAX_VALUE));
        }
    }
}
