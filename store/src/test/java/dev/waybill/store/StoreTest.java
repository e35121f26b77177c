package dev.waybill.store;

import static dev.waybill.store.Caller.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    private final Random random = new Random(7);
    private final SimulatedDisk disk = new SimulatedDisk(random);
    private Machine machine;
    private Caller app;

    @BeforeEach
    void start() throws IOException {
        machine = new Machine(disk, Machine.TINY, random);
        machine.define("Q");
        app = new Caller(machine);
    }

    @Test
    void aFewMessagesLeftBehindPinNoSpace() throws IOException {
        machine.define("BUSY");
        int busy = app.open("BUSY", "");
        for (int n = 0; n < 3000; n++) {
            app.put(n % 300 == 0 ? "Q" : "BUSY", numbered(n, Persistence.PERSISTENT));
            if (n > 100) app.get(busy, Mqi.MQGMO_NONE);
        }
        while (app.get(busy, Mqi.MQGMO_NONE) != null) machine.step();
        machine.rest();

        assertThat(disk.log.bytesOutsideReserve()).isLessThanOrEqualTo(3 * Machine.TINY.checkpointBytes());
        assertThat(disk.queues.bytesOutsideReserve()).isLessThan(30_000);
        start();
        assertThat(browsed(""))
                .isEqualTo(IntStream.range(0, 10).map(i -> 300 * i).boxed().toList());
    }

    @Test
    void aLinearLogKeepsEveryFileAndTheFilesMayChangeSize() throws IOException {
        for (int n = 0; n < 100; n++) app.put("Q", numbered(n, Persistence.PERSISTENT));
        machine = new Machine(disk, Machine.TINY.withLog(16 << 10, 64 << 10, true), random);
        app = new Caller(machine);
        for (int n = 100; n < 300; n++) app.put("Q", numbered(n, Persistence.PERSISTENT));
        machine.rest();
        List<String> archived = disk.log.list().stream()
                .filter(name -> name.endsWith(".archive"))
                .toList();
        assertThat(archived).hasSizeGreaterThan(20);

        for (String name : archived) disk.log.delete(name);
        start();
        assertThat(browsed("")).isEqualTo(IntStream.range(0, 300).boxed().toList());
    }

    @Test
    void nonPersistentMessagesSpillToDiskAndNeverOutliveARun() throws IOException {
        for (int n = 0; n < 500; n++) app.put("Q", numbered(n, Persistence.NOT_PERSISTENT));
        assertThat(disk.queues.bytesOutsideReserve()).isGreaterThan(350_000);
        assertThat(browsed("")).isEqualTo(IntStream.range(0, 500).boxed().toList());

        start();

        assertThat(browsed("")).isEmpty();
        assertThat(disk.queues.list()).containsExactly("checkpoint");
    }

    @Test
    void aDamagedBodyIsNeitherServedNorSkipped() {
        fillBodyFiles();
        String file = disk.queues.damage("body 20 ");

        assertThat(browsed("")).hasSize(20);
        assertThat(app.outcome.toString()).startsWith("2101").contains("queues/" + file + " is damaged at offset");
        assertThat(browsed("n = 21")).containsExactly(21);
    }

    @Test
    void aDamagedHeaderFailsASelectorThatWouldHavePassedOverIt() {
        fillBodyFiles();
        disk.queues.damage("header 20 ");

        for (String selector : List.of("n = 150", "n + 0 = 150")) {
            assertThat(browsed(selector)).isEmpty();
            assertThat(app.outcome.reason()).isEqualTo(Reason.OBJECT_DAMAGED);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aDamagedLogIsNotMistakenForATornTail(int damaged) {
        for (int n = 0; n < 3; n++) app.put("Q", numbered(n, Persistence.PERSISTENT));
        machine.rest();
        String file = disk.log.damage("body " + damaged + " ");

        assertThatThrownBy(this::start).hasMessageStartingWith("log/" + file + " is damaged at offset");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint", "bodies", "log"})
    void aMissingFileIsReported(String kind) throws IOException {
        fillBodyFiles();
        Folder folder = kind.equals("log") ? disk.log : disk.queues;
        folder.delete(folder.list().stream()
                .filter(name -> name.startsWith(kind))
                .findFirst()
                .orElseThrow());

        assertThatThrownBy(this::start).hasMessageContaining(kind).hasMessageContaining("the file is missing");
    }

    @Test
    void aLaterFormatIsRefusedUntouched() {
        disk.queues.bytesOf("checkpoint")[7] = 9;
        disk.stopAfter(0);

        assertThatThrownBy(this::start).hasMessageContaining("format version 9");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 300})
    void publicationsDelaysAndPreparedBranchesComeBackFromTheLogOrFromBodyFiles(int count) throws IOException {
        List<String> queues = List.of("Q", "R", "S");
        for (String queue : queues) {
            machine.define(queue);
            machine.engine
                    .administration()
                    .define(
                            new Definition(ObjectType.SUB, queue, Map.of("TOPICSTR", "t", "DEST", queue)),
                            outcome -> {});
        }
        machine.runUntil(machine.engine::isSettled);
        app.verbs.publish(
                Verbs.NO_ANSWER,
                Topic.of("t"),
                "",
                Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_RETAIN,
                numbered(-1, Persistence.PERSISTENT));
        app.run(verbs -> verbs.operate(Caller.CALL, 0, new PrepareXa("x", false)));
        app.put("Q", Message.builder().delayMillis(Integer.MAX_VALUE).build());
        for (int n = 0; n < count; n++) {
            Message message = numbered(n, Persistence.PERSISTENT);
            app.run(verbs -> verbs.publish(Caller.CALL, Topic.of("t"), "", 0, message));
        }
        app.get(app.open("R", ""), Mqi.MQGMO_NONE);
        machine.rest();
        assertThat(disk.queues.bytesOutsideReserve()).isLessThan(6000 + 1300L * count);

        start();
        app.run(verbs -> verbs.operate(Caller.CALL, 0, new Xa(Xa.Step.COMMIT, "x", 0)));

        assertThat(queues.stream().map(queue -> app.browse(queue, "").size()))
                .containsExactly(count + 1, count, count + 1);
        app.run(verbs -> verbs.operate(Caller.CALL, 99, Subscribe.to(Topic.of("#"))));
        assertThat(app.get(99, Mqi.MQGMO_NONE).message().property("n")).isEqualTo(-1);
    }

    private void fillBodyFiles() {
        for (int n = 0; n < 200; n++) app.put("Q", numbered(n, Persistence.PERSISTENT));
        machine.rest();
    }

    private List<Object> browsed(String selector) {
        return app.browse("Q", selector).stream()
                .map(got -> got.message().property("n"))
                .toList();
    }
}
