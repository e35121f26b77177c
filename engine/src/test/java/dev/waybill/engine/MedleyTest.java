package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_NEXT;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_UNLOCK;
import static dev.waybill.protocol.Mqi.MQPMO_RETAIN;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQRO_COA;
import static dev.waybill.protocol.Mqi.MQRO_COD_WITH_DATA;
import static dev.waybill.protocol.Mqi.MQRO_EXCEPTION;
import static dev.waybill.protocol.Mqi.MQRO_EXPIRATION_WITH_DATA;
import static dev.waybill.protocol.Mqi.MQSO_ALTER;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.DeleteQueue;
import dev.waybill.protocol.Operation.OpenModel;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Unsubscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Every feature at once, with the log and the disk answering when they please. */
class MedleyTest {
    private static final List<String> QUEUES = List.of("A", "B", "TEMP", "PERM", "ALIAS", "SYSTEM.DEAD.LETTER.QUEUE");
    private static final List<Integer> GETS = List.of(
            0,
            MQGMO_SYNCPOINT,
            MQGMO_SYNCPOINT,
            MQGMO_BROWSE_NEXT | MQGMO_LOCK,
            MQGMO_BROWSE_FIRST,
            MQGMO_MSG_UNDER_CURSOR | MQGMO_SYNCPOINT,
            MQGMO_BROWSE_MSG_UNDER_CURSOR,
            MQGMO_UNLOCK);

    private Random random;
    private Rig rig;

    @Property(tries = 1000, seed = "6")
    void whatIsLeftIsWhatARestartFindsAndNothingElseIsKept(@ForAll long seed) {
        random = new Random(seed);
        rig = new Rig();
        rig.onDisk = position -> (position + seed) % 3 == 0;
        rig.define("A", "BOTHRESH", "2", "BOQNAME", pick(QUEUES));
        rig.define("B", "BOTHRESH", "1", "MAXDEPTH", "8", "MSGDLVSQ", "FIFO");
        rig.define(ObjectType.QALIAS, "ALIAS", "TARGET", "B");
        rig.define(ObjectType.QMODEL, "TEMP.MODEL", "BOTHRESH", "1");
        rig.define(ObjectType.QMODEL, "PERM.MODEL", "DEFTYPE", "PERMDYN");
        List<App> apps = new ArrayList<>(List.of(rig.connect(), rig.connect(), rig.connect()));
        for (int step = 0; step < 400; step++) {
            int who = random.nextInt(apps.size());
            App app = apps.get(who);
            switch (random.nextInt(40)) {
                case 0 -> {
                    app.verbs.stopWaiting();
                    app.verbs.lost();
                    apps.set(who, rig.connect());
                }
                case 1 -> rig.checkpoint();
                case 2 -> rig.pass(random.nextInt(30));
                case 3 -> administer();
                case 4, 5, 6, 7, 8, 9 -> rig.syncOne();
                case 10, 11, 12 -> rig.readOne();
                case 13, 14 -> rig.engine.runDue();
                case 15 -> {
                    if (random.nextInt(8) > 0) continue;
                    rig.crashAndRestart();
                    apps.replaceAll(gone -> rig.connect());
                }
                default -> act(app);
            }
        }
        apps.forEach(App::vanish);
        App last = rig.connect();
        for (String xid : last.operate(new Xa(Xa.Step.RECOVER, "", 0)).values.keySet())
            last.xa(random.nextBoolean() ? Xa.Step.COMMIT : Xa.Step.ROLLBACK, xid);
        for (int i = 0; i < 5; i++) rig.pass(20_000);

        Map<String, List<String>> left = persistentMessages();
        rig.crashAndRestart();
        assertThat(persistentMessages()).isEqualTo(left);
        left.keySet()
                .forEach(queue ->
                        rig.administer(answer -> rig.engine.administration().clearQueue(queue, answer)));
        assertThat(rig.storedMessages()).isZero();
    }

    private void act(App app) {
        Party verbs = app.verbs;
        int handle = 1 + random.nextInt(4);
        int options = pick(List.of(0, MQPMO_SYNCPOINT)) | Verbs.EVEN_IF_TEMPORARY;
        app.send(call -> {
            switch (random.nextInt(16)) {
                case 0, 1, 2 -> verbs.put1(call, pick(QUEUES), options, message());
                case 3, 4 ->
                    verbs.publish(
                            call,
                            Topic.of(pick(List.of("t", "t/u"))),
                            "",
                            options | pick(List.of(0, 0, MQPMO_RETAIN)),
                            message());
                case 5, 6, 7, 8 ->
                    verbs.get(
                            call,
                            handle,
                            GetOptions.of(pick(GETS))
                                    .waiting(pick(List.of(0, 20)))
                                    .intoBufferOf(pick(List.of(1, 999, 999, 999))));
                case 9 -> verbs.commit(call);
                case 10 -> verbs.backout(call);
                case 11, 12 -> reopen(verbs, call, handle);
                case 13 ->
                    verbs.operate(
                            call,
                            handle,
                            pick(List.of(new Unsubscribe("S1"), new Unsubscribe("S2"), new DeleteQueue(true))));
                default -> branch(app, call);
            }
        });
    }

    private void reopen(Party verbs, int call, int handle) {
        verbs.close(Verbs.NO_ANSWER, handle);
        Subscribe subscribe =
                Subscribe.to(Topic.of(pick(List.of("t", "t/#")))).deliveringTo(pick(List.of("", "", "", "A", "TEMP")));
        switch (random.nextInt(5)) {
            case 0 ->
                verbs.operate(
                        call,
                        handle,
                        pick(List.of(
                                new OpenModel("TEMP.MODEL", "TEMP", App.ANY_USE, ""),
                                new OpenModel("PERM.MODEL", "PERM", App.ANY_USE, ""))));
            case 1 -> verbs.operate(call, handle, subscribe);
            case 2 ->
                verbs.operate(
                        call,
                        handle,
                        subscribe
                                .named(pick(List.of("S1", "S2")))
                                .withOptions(MQSO_CREATE | MQSO_ALTER | MQSO_DURABLE | Subscribe.SHARED));
            default -> verbs.open(call, handle, pick(QUEUES), App.ANY_USE, pick(List.of("", "", "n = 1")));
        }
    }

    /** Puts the open unit of work in a branch, or ends one. */
    private void branch(App app, int call) {
        String xid = "x" + random.nextInt(3);
        Xa.Step end = pick(List.of(
                Xa.Step.PREPARE,
                Xa.Step.PREPARE,
                Xa.Step.COMMIT,
                Xa.Step.ROLLBACK,
                Xa.Step.COMMIT_ONE_PHASE,
                Xa.Step.FORCE_COMMIT,
                Xa.Step.FORGET));
        for (Xa.Step step : List.of(pick(List.of(Xa.Step.START, Xa.Step.JOIN)), Xa.Step.END))
            app.send(next -> app.verbs.operate(next, 0, new Xa(step, xid, 0)));
        app.verbs.operate(call, 0, new Xa(end, xid, 0));
    }

    private void administer() {
        Administration objects = rig.engine.administration();
        String queue = pick(objects.list(ObjectType.QLOCAL)).name();
        if (random.nextBoolean()) objects.clearQueue(queue, outcome -> {});
        else if (queue.equals("PERM")) objects.deleteQueue(queue, true, outcome -> {});
    }

    private Message message() {
        return Message.builder()
                .text("m" + random.nextInt())
                .property("n", random.nextInt(2))
                .priority(random.nextInt(2))
                .persistence(pick(List.of(Persistence.values())))
                .lifetimeMillis(pick(List.of(-1, -1, 15)))
                .delayMillis(pick(List.of(0, 0, 10)))
                .report(pick(List.of(0, 0, MQRO_COA, MQRO_COD_WITH_DATA, MQRO_EXPIRATION_WITH_DATA | MQRO_EXCEPTION)))
                .set(Field.REPLY_TO_Q, pick(QUEUES))
                .build();
    }

    private Map<String, List<String>> persistentMessages() {
        App reader = rig.connect();
        Map<String, List<String>> all = new TreeMap<>();
        for (Definition queue : rig.engine.administration().list(ObjectType.QLOCAL)) {
            QueueStatus status = rig.status(queue.name());
            assertThat(List.of(
                            status.uncommitted(),
                            status.inputHandles(),
                            reader.browse(queue.name()).size()))
                    .as(queue.name())
                    .containsExactly(0, 0, status.depth());
            all.put(
                    queue.name(),
                    reader.browse(queue.name(), "JMSDeliveryMode = 'PERSISTENT'").stream()
                            .map(got -> got.message().text())
                            .toList());
        }
        return all;
    }

    private <T> T pick(List<? extends T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
