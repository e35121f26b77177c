package dev.waybill.store;

import static dev.waybill.store.Caller.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class RepairTest {
    private Random random = new Random(3);
    private SimulatedDisk disk = new SimulatedDisk(random);
    private Machine machine;
    private Caller app;

    @Test
    void aDamagedBodyIsNamedAndEveryOtherMessageIsKept() throws IOException {
        fill(200);
        app.put("Q", Message.builder().delayMillis(Integer.MAX_VALUE).build());
        String file = disk.queues.damage("body 20 ");

        Repair repair = new Repair(disk.log, disk.queues);

        assertThat(repair.damagedFiles()).containsExactly("queues/" + file);
        assertThat(repair.casualties()).singleElement().satisfies(lost -> {
            assertThat(lost.queue()).isEqualTo("Q");
            assertThat(lost.message().property("n")).isEqualTo(20);
        });
        apply(repair);
        assertThat(app.numbersOn("Q"))
                .isEqualTo(IntStream.range(0, 200).filter(n -> n != 20).boxed().toList());
    }

    @Test
    void aDamagedLogLosesOnlyTheUnitsOfWorkInThatWrite() throws IOException {
        fill(3);
        disk.log.damage("body 1 ");

        apply(new Repair(disk.log, disk.queues));

        assertThat(app.numbersOn("Q")).containsExactly(0, 2);
    }

    @Test
    void messagesWhoseQueueWasLostWithTheLogAreHandedOver() throws IOException {
        fill(0);
        machine.define("ORPHANS");
        app.put("ORPHANS", numbered(7, Persistence.PERSISTENT));
        machine.rest();
        disk.log.damage("ORPHANS");

        Repair repair = new Repair(disk.log, disk.queues);

        assertThat(repair.casualties())
                .filteredOn(Casualty::intact)
                .extracting(lost -> lost.message().property("n"))
                .containsExactly(7);
        apply(repair);
    }

    @Property(tries = 300, seed = "10", shrinking = ShrinkingMode.OFF)
    void aFlippedBitIsHarmlessOrReportedAndARepairKeepsTheRest(@ForAll long seed) throws IOException {
        random = new Random(seed);
        disk = new SimulatedDisk(random);
        fill(random.nextInt(1, 250));
        int queue = app.open("Q", "");
        for (int n = random.nextInt(20); n > 0; n--) app.get(queue, Mqi.MQGMO_NONE);
        machine.rest();
        List<Integer> before = app.numbersOn("Q");
        disk.flipABit();

        Repair repair = new Repair(disk.log, disk.queues);
        if (repair.casualties().isEmpty()) {
            start();
            assertThat(app.numbersOn("Q")).isEqualTo(before);
            return;
        }
        apply(repair);

        machine.define("Q");
        List<Integer> after = app.numbersOn("Q");
        assertThat(app.outcome.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
        assertThat(after).isSorted().doesNotHaveDuplicates();
        List<Integer> gone = new ArrayList<>(before);
        gone.removeAll(after);
        for (Casualty lost : repair.casualties())
            if (lost.intact()) gone.remove(lost.message().property("n"));
        assertThat(gone).as("%s", repair.casualties()).hasSizeLessThanOrEqualTo(1);
    }

    private void fill(int count) throws IOException {
        start();
        machine.define("Q");
        for (int n = 0; n < count; n++) app.put("Q", numbered(n, Persistence.PERSISTENT));
        machine.rest();
    }

    private void apply(Repair repair) throws IOException {
        repair.apply(Machine.TINY, 43);
        disk.cutPower();
        assertThat(new Repair(disk.log, disk.queues).casualties()).isEmpty();
        start();
    }

    private void start() throws IOException {
        machine = new Machine(disk, Machine.TINY, random);
        app = new Caller(machine);
    }
}
