package dev.waybill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Verbs arrive while syncs and disk reads are under way. No wake-up may be lost, and no message stranded. */
class InterleavingTest {
    private static final List<Integer> GET_OPTIONS = List.of(
            0,
            Mqi.MQGMO_SYNCPOINT,
            Mqi.MQGMO_SYNCPOINT_IF_PERSISTENT,
            Mqi.MQGMO_BROWSE_FIRST,
            Mqi.MQGMO_BROWSE_NEXT,
            Mqi.MQGMO_MSG_UNDER_CURSOR);

    @Property(tries = 1500, seed = "12", shrinking = ShrinkingMode.OFF)
    void theBooksBalanceWhateverTheOrderOfEvents(@ForAll long seed) {
        Random random = new Random(seed);
        Rig rig = new Rig(new Capacity(1 << 30, 1 << 30, 1 << 30, 500, 1 << 30));
        rig.define("Q");
        if (random.nextInt(4) == 0) rig.alterQueueManager("MAXUMSGS", "6");
        int diskShare = random.nextInt(3);
        rig.onDisk = position -> position / 4 % 2 < diskShare;
        List<App> apps = new ArrayList<>(List.of(rig.connect(), rig.connect(), rig.connect()));
        for (int step = 0; step < 500; step++) {
            int who = random.nextInt(apps.size());
            switch (random.nextInt(40)) {
                case 0 -> {
                    apps.get(who).verbs.stopWaiting();
                    apps.get(who).verbs.lost();
                    apps.set(who, rig.connect());
                }
                case 1 -> checkNobodyWaitsInVain(rig);
                case 2 ->
                    rig.engine
                            .administration()
                            .define(
                                    Definition.of(ObjectType.QLOCAL, "Q")
                                            .with(Map.of("GET", random.nextInt(4) == 0 ? "DISABLED" : "ENABLED")),
                                    outcome -> {});
                case 3, 4, 5, 6 -> rig.syncOne();
                case 7, 8, 9, 10 -> rig.readOne();
                case 11, 12 -> {
                    rig.nowMillis += random.nextInt(40);
                    rig.engine.setTime(rig.nowMillis, TimeUnit.MILLISECONDS.toNanos(rig.nowMillis));
                    rig.engine.runDue();
                }
                default -> apps.get(who).send(call -> verb(apps.get(who).part(), call, random));
            }
        }
        apps.forEach(App::vanish);

        QueueStatus status = rig.status("Q");
        assertThat(status.uncommitted() + status.waiters() + status.inputHandles())
                .isZero();
        assertThat(status.depth())
                .isEqualTo(rig.storedMessages())
                .isEqualTo(queue(rig).available.size());
    }

    private static void verb(Conversation verbs, int call, Random random) {
        int number = 1 + random.nextInt(2);
        Handle handle = verbs.handles.get(number);
        RandomSelectors selectors = new RandomSelectors(random);
        long wait = List.of(0, 50, Mqi.MQWI_UNLIMITED).get(random.nextInt(3));
        if (handle == null) {
            verbs.open(call, number, "Q", App.ANY_USE, random.nextInt(3) == 0 ? "" : selectors.selector(1));
            return;
        }
        switch (random.nextInt(16)) {
            case 0 -> verbs.close(call, number);
            case 1, 2 ->
                verbs.get(
                        call,
                        number,
                        GetOptions.of(GET_OPTIONS.get(random.nextInt(GET_OPTIONS.size())))
                                .waiting(wait));
            case 3, 4 -> verbs.borrow(call, number, wait, random.nextInt(4));
            case 5, 6 ->
                verbs.take(number, random.nextInt(handle.loans.size() + 1), random.nextInt(4), random.nextBoolean());
            case 7 -> verbs.giveBack(number);
            case 8, 9 -> verbs.commit(call);
            case 10 -> verbs.backout(call);
            default ->
                verbs.put(
                        call,
                        number,
                        random.nextBoolean() ? Mqi.MQPMO_SYNCPOINT : 0,
                        selectors
                                .addProperties(Message.builder())
                                .priority(random.nextInt(2))
                                .body(new byte[random.nextInt(2) * 400])
                                .lifetimeMillis(random.nextInt(6) == 0 ? random.nextInt(1, 300) : Mqi.MQEI_UNLIMITED)
                                .persistence(random.nextBoolean() ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT)
                                .build());
        }
    }

    private static void checkNobodyWaitsInVain(Rig rig) {
        rig.settle();
        LocalQueue queue = queue(rig);
        for (Getter getter : queue.dispatcher.getters) {
            if (getter.isAnswered() || getter.mode == Getter.Mode.BROWSE) continue;
            for (long at = queue.firstFrom(0); at != Position.END; at = queue.firstFrom(at + 1)) {
                assertThat(getter.search).isNotNull();
                assertThat(getter.search.selector.matches(rig.stored(at))).isFalse();
            }
        }
    }

    private static LocalQueue queue(Rig rig) {
        return rig.engine.catalog.queue("Q");
    }
}
