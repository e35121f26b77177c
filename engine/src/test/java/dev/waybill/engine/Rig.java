package dev.waybill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.LogRecord.Arrival;
import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** The real engine, with a log and a body store in memory and a clock that the test moves. */
final class Rig implements Log, Bodies, Host {
    final List<LogRecord> synced = new ArrayList<>();
    final List<String> forgotten = new ArrayList<>();
    final List<Standing> inDoubt = new ArrayList<>();
    Engine engine;
    Agents agents;
    long nowMillis = 1_000_000;
    long headersRead;
    long bodiesRead;
    boolean diskHasRoom = true;
    LongPredicate onDisk = position -> false;

    private final Capacity capacity;
    private long conversations;
    private final ArrayDeque<LogRecord> unsynced = new ArrayDeque<>();
    private final ArrayDeque<Runnable> reads = new ArrayDeque<>();
    private final Map<Long, Message> messages = new HashMap<>();
    private final Map<Long, Integer> queues = new HashMap<>();
    private List<LogRecord> checkpoint = List.of();
    private List<Arrival> checkpointed = List.of();

    Rig() {
        this(Capacity.ofHeap(1L << 30));
    }

    Rig(Capacity capacity) {
        this.capacity = capacity;
        crashAndRestart();
    }

    void crashAndRestart() {
        unsynced.clear();
        reads.clear();
        messages.clear();
        agents = null;
        engine = new Engine("QM1", null, this, this, this, capacity);
        checkpoint.forEach(engine::apply);
        for (Arrival kept : checkpointed) {
            add(kept.queue(), kept.position(), kept.message());
            engine.restore(
                    kept.queue(),
                    kept.position(),
                    kept.message().length(),
                    kept.message().expiresAtMillis(),
                    kept.message().dueAtMillis());
        }
        synced.forEach(engine::apply);
        engine.setTime(nowMillis, TimeUnit.MILLISECONDS.toNanos(nowMillis));
        agents = new Agents(engine);
        engine.start();
        settle();
    }

    /** The next restart begins from the state as it is now. */
    void checkpoint() {
        checkpoint = engine.describe();
        checkpointed = messages.keySet().stream()
                .filter(Position::isPersistent)
                .map(at -> new Arrival(queues.get(at), at, messages.get(at)))
                .toList();
        synced.clear();
    }

    void define(ObjectType type, String name, String... attributes) {
        change(
                Objects.requireNonNullElse(engine.administration().find(type, name), Definition.of(type, name)),
                attributes);
    }

    /** Defines or alters a queue. Attributes come as a keyword and a value in turn. */
    void define(String queue, String... attributes) {
        define(ObjectType.QLOCAL, queue, attributes);
    }

    void alterQueueManager(String... attributes) {
        change(engine.administration().queueManager(), attributes);
    }

    Outcome administer(Consumer<Consumer<Outcome>> command) {
        List<Outcome> answers = new ArrayList<>();
        command.accept(answers::add);
        settle();
        assertThat(answers).hasSize(1);
        return answers.get(0);
    }

    QueueStatus status(String queue) {
        return engine.administration().status(queue);
    }

    App connect() {
        return new App(this, ++conversations, 0);
    }

    App connect(String user, String... groups) {
        return new App(this, new Caller(user, Set.of(groups), "test", "C", "10.0.0.1"), ++conversations, 0);
    }

    void pass(long millis) {
        nowMillis += millis;
        engine.setTime(nowMillis, TimeUnit.MILLISECONDS.toNanos(nowMillis));
        settle();
    }

    /** Runs until nothing more can happen without a verb or the passing of time. */
    void settle() {
        while (!unsynced.isEmpty() || !reads.isEmpty() || engine.nanosUntilDue() == 0) {
            engine.runDue();
            readOne();
            syncOne();
        }
    }

    void readOne() {
        if (!reads.isEmpty()) reads.remove().run();
    }

    void syncOne() {
        if (unsynced.isEmpty()) return;
        synced.add(unsynced.element());
        engine.apply(unsynced.remove());
    }

    Message stored(long position) {
        return messages.get(position);
    }

    int storedMessages() {
        return messages.size();
    }

    @Override
    public void append(LogRecord record) {
        unsynced.add(record);
    }

    @Override
    public void hurry() {}

    @Override
    public boolean hasRoom() {
        return diskHasRoom;
    }

    @Override
    public void add(int queue, long position, Message message) {
        assertThat(messages.put(position, message)).isNull();
        queues.put(position, queue);
    }

    @Override
    public void remove(long position) {
        messages.remove(position);
    }

    @Override
    public Message resident(long position) {
        return onDisk.test(position) ? null : messages.get(position);
    }

    @Override
    public void read(long[] positions, boolean headersOnly, Consumer<Read> answer) {
        List<Message> found = Arrays.stream(positions)
                .mapToObj(messages::get)
                .map(whole -> headersOnly ? Message.wrap(Arrays.copyOf(whole.encoded(), whole.headerLength())) : whole)
                .toList();
        if (headersOnly) headersRead += positions.length;
        else bodiesRead += positions.length;
        reads.add(() -> answer.accept(new Read(found, Outcome.OK)));
    }

    @Override
    public Agents agents() {
        return agents;
    }

    @Override
    public long uniqueNumber() {
        return ++conversations;
    }

    @Override
    public void forget(String queue) {
        forgotten.add(queue);
    }

    @Override
    public void inDoubt(Standing branch, String decider) {
        inDoubt.add(branch);
    }

    private void change(Definition definition, String... attributes) {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < attributes.length; i += 2) values.put(attributes[i], attributes[i + 1]);
        assertThat(administer(answer -> engine.administration().define(definition.with(values), answer)))
                .isEqualTo(Outcome.OK);
    }
}
