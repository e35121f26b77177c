package dev.waybill.store;

import static dev.waybill.store.Caller.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class FullDiskTest {
    private final ArrayDeque<Integer> expected = new ArrayDeque<>();
    private Random random;
    private SimulatedDisk disk;
    private Machine machine;
    private Caller app;
    private int lastNumber;

    @Property(tries = 25, seed = "8", shrinking = ShrinkingMode.OFF)
    void putsAreRefusedAndGetsGoOnWhenAnotherProgramTakesEveryByte(@ForAll long seed) throws IOException {
        begin(seed);
        for (int n = random.nextInt(2500); n >= 0; n--) assertThat(put()).isEqualTo(Outcome.OK);
        disk.leaveFree(0);
        for (int i = 0; i < 200; i++) machine.step();

        assertThat(put().reason()).isEqualTo(Reason.Q_SPACE_NOT_AVAILABLE);
        getAllThroughRestarts();

        disk.leaveFree(1 << 20);
        machine.rest();
        assertThat(put()).isEqualTo(Outcome.OK);
    }

    @Property(tries = 8, seed = "9", shrinking = ShrinkingMode.OFF)
    void aDiskFilledByMessagesTakesThemAgainOnceTheyAreGot(@ForAll long seed) throws IOException {
        begin(seed);
        disk.leaveFree(random.nextInt(600_000, 2_000_000));
        for (int round = 0; round < 2; round++) {
            Outcome last;
            do last = put();
            while (!last.failed());

            assertThat(last.reason()).isEqualTo(Reason.Q_SPACE_NOT_AVAILABLE);
            assertThat(expected).hasSizeGreaterThan(100);
            getAllThroughRestarts();
            machine.rest();
        }
    }

    private void begin(long seed) throws IOException {
        random = new Random(seed);
        disk = new SimulatedDisk(random);
        expected.clear();
        restart();
        machine.define("Q");
        machine.rest();
    }

    private void restart() throws IOException {
        disk.cutPower();
        machine = new Machine(disk, Machine.TINY, random);
        app = new Caller(machine);
    }

    private Outcome put() {
        Outcome outcome = app.put("Q", numbered(++lastNumber, Persistence.PERSISTENT));
        if (!outcome.failed()) expected.add(lastNumber);
        return outcome;
    }

    private void getAllThroughRestarts() throws IOException {
        while (!expected.isEmpty()) {
            if (random.nextBoolean()) restart();
            int queue = app.open("Q", "");
            for (int n = Math.min(expected.size(), random.nextInt(800)); n > 0; n--)
                assertThat(app.get(queue, Mqi.MQGMO_NONE).message().property("n"))
                        .isEqualTo(expected.remove());
        }
        assertThat(app.numbersOn("Q")).isEmpty();
    }
}
