package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** No acknowledged message is lost or doubled, and no unit of work is half applied. {@link Ledger} has the checks. */
class PowerLossTest {
    private static final StoreSettings ROOMY = new StoreSettings(64 << 10, 1 << 20, 1 << 20, 64 << 10, false);

    @Property(tries = 3, seed = "4", shrinking = ShrinkingMode.OFF)
    void powerIsCutAtEveryWriteSyncAndRenameOfAHistory(@ForAll long seed) throws IOException {
        int point = 0;
        for (boolean finished = false; !finished; point++) {
            Workload workload = new Workload(seed);
            workload.disk.stopAfter(point);
            finished = workload.run(Machine.TINY, 900);
            cutPowerAndCheck(workload);
        }
        assertThat(point).isGreaterThan(150);
    }

    @Property(tries = 150, seed = "5", shrinking = ShrinkingMode.OFF)
    void killsAndPowerCutsFollowEachOtherEvenDuringRecovery(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Workload workload = new Workload(seed);
        for (int run = 0; run < 12; run++) {
            workload.disk.stopAfter(random.nextInt(random.nextBoolean() ? 25 : 400));
            // A start with less memory than the run before must checkpoint while it replays.
            workload.run(random.nextInt(4) == 0 ? ROOMY : Machine.TINY, 1500);
            if (random.nextBoolean()) workload.disk.cutPower();
        }
        cutPowerAndCheck(workload);
    }

    @Test
    void theChecksNoticeADiskThatIgnoresSyncs() throws IOException {
        Workload workload = new Workload(1);
        workload.run(ROOMY, 0);
        workload.disk.syncs = false;
        workload.run(ROOMY, 300);

        assertThatThrownBy(() -> cutPowerAndCheck(workload))
                .isInstanceOfAny(AssertionError.class, DamageException.class);
    }

    private static void cutPowerAndCheck(Workload workload) throws IOException {
        workload.disk.cutPower();
        workload.disk.stopAfter(Long.MAX_VALUE);
        assertThat(workload.run(Machine.TINY, 0)).isTrue();
    }
}
