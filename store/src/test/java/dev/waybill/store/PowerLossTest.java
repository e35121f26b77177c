package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No acknowledged message is lost or doubled, and no unit of work is half applied. {@link Ledger} has the checks. */
class PowerLossTest {
    private static final int CRASHES_IN_A_HISTORY = 12;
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

    /** {@code -Dwaybill.histories} and {@code -Dwaybill.seed} say how many to run, and from which. */
    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS)
    void killsPowerCutsAndAFullDiskFollowEachOtherEvenDuringRecovery() {
        long first = Long.getLong("waybill.seed", 1);
        for (long seed = first; seed < first + Long.getLong("waybill.histories", 150); seed++) {
            long history = seed;
            assertThatCode(() -> runHistory(history))
                    .as("the history with seed %d", seed)
                    .doesNotThrowAnyException();
        }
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

    private static void runHistory(long seed) throws IOException {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        Workload workload = new Workload(random.nextLong());
        workload.stormy = true;
        for (int run = 0; run < CRASHES_IN_A_HISTORY; run++) {
            workload.disk.stopAfter(random.nextInt(random.nextBoolean() ? 25 : 400));
            // A start with less memory than the run before must checkpoint while it replays.
            workload.run(random.nextInt(4) == 0 ? ROOMY : Machine.TINY, 1500);
            if (random.nextBoolean()) workload.disk.cutPower();
        }
        cutPowerAndCheck(workload);

        workload.run(Machine.TINY, 200);
        workload.disk.flipABit();
        new Repair(workload.disk.log, workload.disk.queues).apply(Machine.TINY, 43);
        workload.checkAllIsReadable();
    }

    private static void cutPowerAndCheck(Workload workload) throws IOException {
        workload.disk.cutPower();
        workload.disk.stopAfter(Long.MAX_VALUE);
        assertThat(workload.run(Machine.TINY, 0)).isTrue();
    }
}
