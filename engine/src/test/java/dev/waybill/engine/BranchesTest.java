package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Message;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Two engines share each unit of work, and either may crash at any step. */
class BranchesTest {
    private static final int CALL = 99;

    @Property(tries = 300, seed = "3")
    void aUnitOfWorkOverTwoEnginesHappensOnBothOrOnNeither(@ForAll long seed) {
        Random random = new Random(seed);
        Rig source = new Rig();
        Rig decider = new Rig();
        source.define("IN");
        decider.define("OUT");
        source.connect().putAndCommit("IN", "moved");
        App getter = new App(source, 50, 0);
        App putter = new App(decider, 50, 0);
        getter.get(getter.open("IN"), MQGMO_SYNCPOINT);
        putter.put("OUT", Message.ofText("moved"), MQPMO_SYNCPOINT);

        List<Runnable> steps = List.of(
                () -> getter.send(CALL, call -> getter.part().prepare(call, "DECIDER")),
                source::settle,
                () -> putter.send(CALL, putter.part()::decide),
                decider::settle,
                () -> getter.send(CALL, call -> getter.part().settle(call, true)),
                source::settle);
        int done = random.nextInt(steps.size() + 1);
        steps.subList(0, done).forEach(Runnable::run);
        if (random.nextBoolean()) source.crashAndRestart();
        else getter.vanish();
        if (random.nextBoolean()) decider.crashAndRestart();
        while (!source.inDoubt.isEmpty()) {
            Standing branch = source.inDoubt.remove(0);
            decider.engine.inquire(branch, verdict -> source.engine.settle(branch, verdict == Verdict.COMMIT));
            decider.settle();
            if (random.nextBoolean()) source.crashAndRestart();
            source.settle();
        }

        List<String> arrived = decider.connect().browse("OUT");
        assertThat(Stream.concat(source.connect().browse("IN").stream(), arrived.stream()))
                .containsExactly("moved");
        if (done >= 4) assertThat(arrived).isNotEmpty();
        assertThat(source.engine.unsettledBranches()).isEmpty();
    }
}
