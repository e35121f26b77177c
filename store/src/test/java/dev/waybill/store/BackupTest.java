package dev.waybill.store;

import static dev.waybill.store.Caller.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class BackupTest {
    private final List<List<Long>> shown = new ArrayList<>();
    private SimulatedDisk disk;
    private SimulatedDisk copy;
    private Machine machine;
    private Caller app;
    private int puts;
    private int gets;

    /** Each unit of work moves the oldest of A to B, so a copy from any one moment has each message just once. */
    @Property(tries = 100, seed = "11", shrinking = ShrinkingMode.OFF)
    void aCopyMadeUnderLoadIsTheStoreAtOneMoment(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        start(random);
        work(random.nextInt(300));
        int putsBefore = puts;
        int getsBefore = gets;
        int[] bursts = {6};
        disk.beforeEachRead(() -> {
            if (random.nextInt(6) == 0 && bursts[0]-- > 0) work(random.nextInt(60));
        });

        back();

        copy.cutPower();
        Caller auditor = new Caller(new Machine(copy, Machine.TINY, random));
        List<Integer> moved = auditor.numbersOn("B");
        List<Integer> waiting = auditor.numbersOn("A");
        assertThat(moved).hasSizeGreaterThanOrEqualTo(getsBefore).isEqualTo(range(0, moved.size()));
        assertThat(waiting).isEqualTo(range(moved.size(), Math.max(putsBefore, moved.size() + waiting.size())));
    }

    @Test
    void damageIsNotCopied() throws IOException {
        start(new Random(1));
        work(200);
        machine.rest();
        disk.queues.damage("body 150 ");

        assertThatThrownBy(this::back).isInstanceOf(DamageException.class);
        assertThat(copy.queues.list()).doesNotContain("checkpoint");
    }

    @Test
    void progressCountsTheLogAndEndsAtItsTotal() throws IOException {
        start(new Random(1));
        work(1);

        back();

        assertThat(FileKind.BODIES.numbersIn(copy.queues)).isEmpty();
        assertThat(shown).extracting(List::getFirst).isSorted().hasSizeGreaterThan(1);
        assertThat(shown.getLast().getFirst())
                .isEqualTo(shown.getLast().getLast())
                .isGreaterThan((long) Checkpoint.read(copy.queues).encode().limit());
    }

    private void start(Random random) throws IOException {
        disk = new SimulatedDisk(random);
        copy = new SimulatedDisk(random);
        machine = new Machine(disk, Machine.TINY, random);
        machine.define("A");
        machine.define("B");
        app = new Caller(machine);
        puts = 0;
        gets = 0;
    }

    private void back() throws IOException {
        shown.clear();
        Tally tally = new Tally((bytes, ofBytes) -> shown.add(List.of(bytes, ofBytes)));
        new Backup(disk.queues, copy.queues, tally.part(1 << 30)).copyStore(disk.log, copy.log, Machine.TINY, 43);
    }

    private void work(int count) {
        int from = app.open("A", "");
        for (int i = 0; i < count; i++) {
            app.put("A", numbered(puts++, Persistence.PERSISTENT));
            if (i % 2 == 0) continue;
            var got = app.get(from, Mqi.MQGMO_SYNCPOINT).message();
            app.run(verbs -> verbs.put1(Caller.CALL, "B", Mqi.MQPMO_SYNCPOINT, got));
            app.run(verbs -> verbs.commit(Caller.CALL));
            gets++;
        }
    }

    private static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }
}
