package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Applications that put, publish, select, prepare, commit and back out at random, across runs on one disk. */
final class Workload {
    private static final List<String> QUEUES = List.of("A", "B", Ledger.POISON, Ledger.COPIES);

    /** An XA branch from its prepare on, and how far it has got. */
    private static final class Branch {
        final Ledger.Unit unit;
        final boolean commits;
        boolean prepared;
        boolean ending;

        Branch(Ledger.Unit unit, boolean commits) {
            this.unit = unit;
            this.commits = commits;
        }
    }

    final SimulatedDisk disk;

    /** Whether the clock jumps, and another program fills the disk now and then. */
    boolean stormy;

    private final Random random;
    private final Ledger ledger = new Ledger();
    private final Map<String, Branch> branches = new TreeMap<>();

    /** Whether each queue that comes and goes is there. One that is absent from this may be either. */
    private final Map<String, Boolean> defined = new HashMap<>();

    private boolean administering;
    private int lastNumber;

    Workload(long seed) {
        random = new Random(seed);
        disk = new SimulatedDisk(random);
    }

    /** Starts, checks what it finds, and works for some steps. Returns false if the disk stopped it first. */
    boolean run(StoreSettings settings, int steps) throws IOException {
        try {
            Machine machine = start(settings);
            Caller auditor = new Caller(machine);
            recover(auditor);
            ledger.checkAfterRestart(contents(auditor));
            defined.forEach((name, there) ->
                    assertThat(machine.isDefined(name)).as(name).isEqualTo(there));
            List<App> apps = Stream.generate(() -> new App(machine)).limit(3).toList();
            for (int step = 0; step < steps; step++) {
                if (!machine.store.isCongested())
                    apps.get(random.nextInt(apps.size())).act(step / 300 % 2 == 0);
                machine.step();
                apps.forEach(App::listen);
                disturb(machine);
            }
            return true;
        } catch (SimulatedDisk.Stopped | DiskFullException e) {
            return false;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof SimulatedDisk.Stopped || e.getCause() instanceof DiskFullException)
                return false;
            throw e;
        } finally {
            disk.leaveUnlimited();
        }
    }

    /** After a repair no promise holds but that whatever is there is sound. */
    void checkAllIsReadable() throws IOException {
        Caller auditor = new Caller(start(Machine.TINY));
        for (String xid : auditor.preparedBranches())
            auditor.run(verbs -> verbs.operate(Caller.CALL, 0, new Xa(Xa.Step.COMMIT, xid, 0)));
        contents(auditor)
                .values()
                .forEach(
                        queue -> assertThat(queue.stream().map(Ledger::numberOf).toList())
                                .doesNotHaveDuplicates());
    }

    private Machine start(StoreSettings settings) throws IOException {
        administering = false;
        Machine machine = new Machine(disk, settings, random);
        for (String queue : QUEUES)
            machine.define(new Definition(
                    ObjectType.QLOCAL,
                    queue,
                    queue.equals("A") ? Map.of("BOTHRESH", "2", "BOQNAME", Ledger.POISON) : Map.of()));
        for (String queue : List.of("B", Ledger.COPIES))
            machine.define(new Definition(ObjectType.SUB, queue, Map.of("TOPICSTR", "t", "DEST", queue)));
        return machine;
    }

    private static Map<String, List<Delivery>> contents(Caller auditor) {
        Map<String, List<Delivery>> contents = new TreeMap<>();
        for (String queue : QUEUES) {
            contents.put(queue, auditor.browse(queue, ""));
            assertThat(auditor.outcome.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
        }
        return contents;
    }

    /** As a transaction manager does. */
    private void recover(Caller manager) {
        List<String> found = manager.preparedBranches();
        assertThat(branches.keySet()).containsAll(found);
        for (String xid : List.copyOf(branches.keySet())) {
            Branch branch = branches.get(xid);
            if (found.contains(xid)) {
                end(manager, xid, branch);
                manager.await();
                ended(manager, xid, branch);
            } else {
                assertThat(branch.prepared && !branch.ending && Ledger.isDurable(branch.unit))
                        .as("%s is lost", xid)
                        .isFalse();
                if (branch.ending && branch.commits && Ledger.isDurable(branch.unit)) ledger.committed(branch.unit);
                branches.remove(xid);
            }
        }
    }

    private void end(Caller caller, String xid, Branch branch) {
        branch.ending = true;
        if (branch.commits) ledger.committing(branch.unit);
        caller.next().operate(Caller.CALL, 0, new Xa(branch.commits ? Xa.Step.COMMIT : Xa.Step.ROLLBACK, xid, 0));
    }

    private void ended(Caller caller, String xid, Branch branch) {
        assertThat(caller.outcome.failed()).as("%s", caller.outcome).isFalse();
        branches.remove(xid);
        if (branch.commits) ledger.committed(branch.unit);
        else ledger.backedOut(branch.unit);
    }

    private void disturb(Machine machine) {
        switch (random.nextInt(500)) {
            case 0 -> machine.rest();
            case 1, 2, 3 -> administer(machine);
            case 4 -> {
                if (stormy) machine.wallOffsetMillis = random.nextLong(1L << 32);
            }
            case 5 -> {
                if (stormy) disk.leaveFree(random.nextInt(200_000));
            }
            case 6, 7 -> disk.leaveUnlimited();
            default -> {}
        }
    }

    private void administer(Machine machine) {
        if (administering) return;
        administering = true;
        String name = "COMES.AND.GOES." + random.nextInt(2);
        boolean wanted = !machine.isDefined(name);
        defined.remove(name);
        Consumer<Outcome> answer = outcome -> {
            administering = false;
            if (!outcome.failed()) defined.put(name, wanted);
        };
        if (wanted) machine.engine.administration().define(Definition.of(ObjectType.QLOCAL, name), answer);
        else machine.engine.administration().deleteQueue(name, true, answer);
    }

    private final class App {
        private final Caller caller;
        private final List<Integer> handles;
        private Ledger.Unit unit = new Ledger.Unit();
        private String prepared;
        private Runnable whenAnswered;

        App(Machine machine) {
            caller = new Caller(machine);
            handles = List.of(caller.open("A", ""), caller.open("A", "shade = 1"), caller.open("B", "shade + 0 > 0"));
        }

        void act(boolean filling) {
            listen();
            if (whenAnswered != null) return;
            int choice = random.nextInt(10);
            if (prepared != null && choice % 3 == 0) complete();
            else if (choice < (filling ? 5 : 1)) put();
            else if (choice < 7) get();
            else if (choice == 7 && prepared == null) prepare();
            else finish(random.nextInt(5) > 0);
        }

        void listen() {
            if (whenAnswered == null || caller.outcome == null) return;
            whenAnswered.run();
            whenAnswered = null;
        }

        private void put() {
            int number = ++lastNumber;
            unit.puts.add(number);
            if (Ledger.isPublication(number))
                caller.verbs.publish(Verbs.NO_ANSWER, Topic.of("t"), "", Mqi.MQPMO_SYNCPOINT, Ledger.message(number));
            else
                caller.verbs.put1(
                        Verbs.NO_ANSWER, QUEUES.get(random.nextInt(2)), Mqi.MQPMO_SYNCPOINT, Ledger.message(number));
        }

        private void get() {
            caller.next().get(Caller.CALL, handles.get(random.nextInt(3)), GetOptions.of(Mqi.MQGMO_SYNCPOINT));
            whenAnswered = () -> {
                if (caller.delivery != null) ledger.got(unit, caller.delivery);
                else assertThat(caller.outcome.reason()).isEqualTo(Reason.NO_MSG_AVAILABLE);
            };
        }

        private void prepare() {
            String xid = "x" + ++lastNumber;
            Branch branch = new Branch(unit, random.nextInt(4) > 0);
            unit = new Ledger.Unit();
            branches.put(xid, branch);
            caller.next().operate(Caller.CALL, 0, new PrepareXa(xid, false));
            whenAnswered = () -> {
                branch.prepared = caller.outcome.reason() == Reason.NONE;
                if (branch.prepared) prepared = xid;
                else branches.remove(xid);
            };
        }

        private void complete() {
            String xid = prepared;
            prepared = null;
            Branch branch = branches.get(xid);
            end(caller, xid, branch);
            whenAnswered = () -> ended(caller, xid, branch);
        }

        private void finish(boolean commit) {
            Ledger.Unit ending = unit;
            unit = new Ledger.Unit();
            if (commit) {
                ledger.committing(ending);
                caller.next().commit(Caller.CALL);
            } else {
                caller.next().backout(Caller.CALL);
            }
            whenAnswered = () -> {
                if (caller.outcome.failed())
                    assertThat(caller.outcome.toString()).startsWith("2003").contains("2056");
                if (commit && !caller.outcome.failed()) ledger.committed(ending);
                else ledger.backedOut(ending);
            };
        }
    }
}
