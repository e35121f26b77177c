package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Applications that put, select, commit and back out at random, across runs on one disk. */
final class Workload {
    private static final List<String> QUEUES = List.of("A", "B");

    final SimulatedDisk disk;

    private final Random random;
    private final Ledger ledger = new Ledger();
    private int lastNumber;

    Workload(long seed) {
        random = new Random(seed);
        disk = new SimulatedDisk(random);
    }

    /** Starts, checks what it finds, and works for some steps. Returns false if the disk stopped it first. */
    boolean run(StoreSettings settings, int steps) throws IOException {
        try {
            Machine machine = new Machine(disk, settings, random);
            QUEUES.forEach(machine::define);
            Caller auditor = new Caller(machine);
            ledger.checkAfterRestart(
                    QUEUES.stream().map(queue -> auditor.browse(queue, "")).toList());
            assertThat(auditor.outcome.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
            List<App> apps = Stream.generate(() -> new App(machine)).limit(3).toList();
            for (int step = 0; step < steps; step++) {
                if (!machine.store.isCongested())
                    apps.get(random.nextInt(apps.size())).act(step / 300 % 2 == 0);
                machine.step();
                apps.forEach(App::listen);
                if (random.nextInt(500) == 0) machine.rest();
            }
            return true;
        } catch (SimulatedDisk.Stopped e) {
            return false;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof SimulatedDisk.Stopped) return false;
            throw e;
        }
    }

    private final class App {
        private final Caller caller;
        private final List<Integer> handles;
        private Ledger.Unit unit = new Ledger.Unit();
        private Runnable whenAnswered;

        App(Machine machine) {
            caller = new Caller(machine);
            handles = List.of(caller.open("A", ""), caller.open("A", "shade = 1"), caller.open("B", "shade + 0 > 0"));
        }

        void act(boolean filling) {
            listen();
            if (whenAnswered != null) return;
            int choice = random.nextInt(10);
            if (choice < (filling ? 5 : 1)) {
                unit.puts.add(++lastNumber);
                caller.verbs.put1(
                        Verbs.NO_ANSWER,
                        QUEUES.get(random.nextInt(2)),
                        Mqi.MQPMO_SYNCPOINT,
                        Ledger.message(lastNumber));
            } else if (choice < 7) {
                caller.next().get(Caller.CALL, handles.get(random.nextInt(3)), GetOptions.of(Mqi.MQGMO_SYNCPOINT));
                whenAnswered = () -> {
                    if (caller.delivery != null) ledger.got(unit, caller.delivery);
                    else assertThat(caller.outcome.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
                };
            } else {
                end(random.nextInt(5) > 0);
            }
        }

        void listen() {
            if (whenAnswered == null || caller.outcome == null) return;
            whenAnswered.run();
            whenAnswered = null;
        }

        private void end(boolean commit) {
            Ledger.Unit ending = unit;
            unit = new Ledger.Unit();
            if (commit) {
                ledger.committing(ending);
                caller.next().commit(Caller.CALL);
            } else {
                caller.next().backout(Caller.CALL);
            }
            whenAnswered = () -> {
                assertThat(caller.outcome.failed()).isFalse();
                if (commit) ledger.committed(ending);
                else ledger.backedOut(ending);
            };
        }
    }
}
