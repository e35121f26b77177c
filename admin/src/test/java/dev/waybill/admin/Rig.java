package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Agents;
import dev.waybill.engine.Bodies;
import dev.waybill.engine.Caller;
import dev.waybill.engine.Capacity;
import dev.waybill.engine.Definition;
import dev.waybill.engine.Engine;
import dev.waybill.engine.Host;
import dev.waybill.engine.Log;
import dev.waybill.engine.LogRecord;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.OwnClient;
import dev.waybill.network.Dialler;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** A command server over the real engine, whose log and bodies are in memory. Listeners and services are only noted. */
final class Rig implements Log, Bodies, Host, Controls {
    static final Caller ADMIN = Caller.system("test");

    final List<String> audit = new ArrayList<>();
    final Agents agents;
    final CommandServer server;

    private final Engine engine = new Engine("QM1", null, this, this, this, Capacity.ofHeap(1L << 30));
    private final ArrayDeque<LogRecord> unsynced = new ArrayDeque<>();
    private final Map<Long, Message> messages = new HashMap<>();
    private final Map<ObjectType, Map<String, Map<String, Object>>> running = new EnumMap<>(ObjectType.class);
    private long numbers;
    private long nowMillis = 1_000_000;

    Rig() {
        agents = new Agents(engine);
        pass(0);
        engine.start();
        settle();
        server = new CommandServer(agents, this);
        agents.auditWith((what, details) -> audit.add(what + " " + details));
    }

    static Caller user(String name, String... groups) {
        return new Caller(name, Set.of(groups), "test", "C", "10.0.0.1");
    }

    CommandResult run(String mqsc) {
        return run(ADMIN, mqsc);
    }

    CommandResult run(Caller caller, String mqsc) {
        List<CommandResult> answers = new ArrayList<>();
        server.run(caller, mqsc, answers::add);
        settle();
        assertThat(answers).as(mqsc).hasSize(1);
        return answers.get(0);
    }

    /** Every command must succeed. */
    void apply(String script) {
        for (MqscScript.Command command : MqscScript.commandsOf(script)) {
            CommandResult result = run(command.text());
            assertThat(result.status())
                    .as(command.text() + "\n" + result.text())
                    .isEqualTo(CommandResult.Status.PROCESSED);
        }
    }

    /** One verb, in a conversation of its own. */
    OwnClient.Result call(Caller caller, ObjIntConsumer<Verbs> verb) {
        OwnClient client = new OwnClient(agents, caller, () -> {});
        OwnClient.Result result = call(client, verb);
        client.end();
        settle();
        return result;
    }

    OwnClient.Result call(OwnClient client, ObjIntConsumer<Verbs> verb) {
        List<OwnClient.Result> results = new ArrayList<>();
        client.call(verb, results::add);
        settle();
        return results.get(0);
    }

    void put(String queue, int count) {
        for (int i = 0; i < count; i++)
            put(queue, agents.newMessage().text("message " + i).build());
    }

    void put(String queue, Message message) {
        assertThat(call(ADMIN, (verbs, call) -> verbs.put1(call, queue, Mqi.MQPMO_NO_SYNCPOINT, message))
                        .outcome())
                .isEqualTo(Outcome.OK);
    }

    List<Message> drain(String queue) {
        OwnClient client = new OwnClient(agents, ADMIN, () -> {});
        client.open(1, queue, Mqi.MQOO_INPUT_SHARED);
        List<Message> got = new ArrayList<>();
        for (Delivery next;
                (next = call(client, (verbs, call) -> verbs.get(call, 1, GetOptions.DEFAULT))
                                .delivery())
                        != null; ) got.add(next.message());
        client.end();
        settle();
        return got;
    }

    void pass(long millis) {
        nowMillis += millis;
        engine.setTime(nowMillis, TimeUnit.MILLISECONDS.toNanos(nowMillis));
        settle();
    }

    void settle() {
        while (!unsynced.isEmpty() || engine.nanosUntilDue() == 0) {
            engine.runDue();
            if (!unsynced.isEmpty()) engine.apply(unsynced.remove());
        }
    }

    @Override
    public void append(LogRecord record) {
        unsynced.add(record);
    }

    @Override
    public void hurry() {}

    @Override
    public boolean hasRoom() {
        return true;
    }

    @Override
    public void add(int queue, long position, Message message) {
        messages.put(position, message);
    }

    @Override
    public void remove(long position) {
        messages.remove(position);
    }

    @Override
    public Message resident(long position) {
        return messages.get(position);
    }

    @Override
    public void read(long[] positions, boolean headersOnly, Consumer<Read> answer) {
        answer.accept(new Read(Arrays.stream(positions).mapToObj(messages::get).toList(), Outcome.OK));
    }

    @Override
    public void forget(String queue) {}

    @Override
    public Agents agents() {
        return agents;
    }

    @Override
    public long uniqueNumber() {
        return ++numbers;
    }

    @Override
    public void start(Definition object, Consumer<Outcome> answer) {
        running(object.type()).put(object.name(), Map.of("STATUS", "RUNNING"));
        answer.accept(Outcome.OK);
    }

    @Override
    public void stop(Definition object, Consumer<Outcome> answer) {
        running(object.type()).remove(object.name());
        answer.accept(Outcome.OK);
    }

    @Override
    public Map<String, Map<String, Object>> running(ObjectType type) {
        return running.computeIfAbsent(type, same -> new HashMap<>());
    }

    @Override
    public void refreshSecurity(Consumer<Outcome> answer) {
        answer.accept(Outcome.OK);
    }

    @Override
    public Map<String, Object> logStatus() {
        return Map.of();
    }

    @Override
    public Intervals.Archive archive() {
        return new Intervals.Archive() {
            @Override
            public void keep(long startMillis, long endMillis, List<Map<String, Object>> rows) {}

            @Override
            public void read(
                    long fromMillis, long toMillis, Consumer<Map<String, String>> row, Consumer<Outcome> done) {
                done.accept(Outcome.OK);
            }
        };
    }

    @Override
    public Dialler dialler() {
        return null;
    }

    @Override
    public int maxMessageBytes() {
        return 1 << 20;
    }

    @Override
    public void note(String what) {}
}
