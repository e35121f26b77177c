package dev.waybill.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiskWatchTest {
    private final DiskWatch watch = new DiskWatch();

    @Test
    void aLeaderThatIsOftenButNotAlwaysBehindIsLeftAlone() {
        assertThat(IntStream.range(0, 1000).mapToObj(look -> watch.look(look, look % 10 == 0 ? look : look - 1)))
                .containsOnly(DiskWatch.Verdict.SOUND);
    }

    @Test
    void oneThatStaysBehindIsAskedToHandOverAndThenMadeTo() {
        assertThat(IntStream.range(0, 45)
                        .mapToObj(look -> watch.look(7, 6))
                        .filter(verdict -> verdict != DiskWatch.Verdict.SOUND))
                .containsExactly(DiskWatch.Verdict.SLOW, DiskWatch.Verdict.STUCK);
    }
}
