package dev.waybill.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Accounting;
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
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** The real engine and channels of one queue manager, on a log in memory that a crash cuts anywhere after its last sync. */
final class Site implements Log, Bodies, Host {
    private final World world;
    private final String name;
    private final List<LogRecord> synced = new ArrayList<>();
    private final ArrayDeque<LogRecord> unsynced = new ArrayDeque<>();
    private final Map<Long, Message> messages = new HashMap<>();
    private Engine engine;
    Agents agents;
    MessageChannels channels;
    boolean up;
    Caller partnerUser = Caller.system("test");
    final List<String> log = new ArrayList<>();

    Site(World world, String name) {
        this.world = world;
        this.name = name;
        start();
    }

    void start() {
        messages.clear();
        agents = null;
        engine = new Engine(name, null, this, this, this, Capacity.ofHeap(1L << 30));
        synced.forEach(engine::apply);
        agents = new Agents(engine);
        turn(false);
        engine.start();
        settle();
        channels = new MessageChannels(
                agents,
                new Accounting(agents, () -> 0),
                (channel, to, listener) -> world.dial(this, to, listener),
                1 << 20,
                log::add);
        channels.open();
        up = true;
    }

    void kill() {
        for (int kept = world.random.nextInt(unsynced.size() + 1); kept > 0; kept--) synced.add(unsynced.remove());
        unsynced.clear();
        for (World.End end : world.ends) end.closed |= end.site == this;
        up = false;
    }

    void turn(boolean syncs) {
        engine.setTime(world.nowMillis, TimeUnit.MILLISECONDS.toNanos(world.nowMillis));
        engine.runDue();
        if (!syncs || unsynced.isEmpty()) return;
        synced.add(unsynced.element());
        engine.apply(unsynced.remove());
    }

    /** Attributes are given as KEYWORD=value, with blanks between. */
    void define(ObjectType type, String object, String attributes) {
        Map<String, String> values = new HashMap<>();
        for (String pair : attributes.split(" ", -1)) {
            if (!pair.isEmpty()) values.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
        }
        agents.objects.define(
                new Definition(type, object, values),
                outcome -> assertThat(outcome.failed()).isFalse());
        settle();
        channels.review();
    }

    void startChannel(String channel) {
        channels.start(
                agents.objects.find(ObjectType.CHANNEL, channel),
                outcome -> assertThat(outcome.failed()).isFalse());
        settle();
    }

    /** Returns once it is durable. */
    void put(String queue, int first, int count) {
        OwnClient client = new OwnClient(agents, Caller.system("test"), () -> {});
        for (int i = first; i < first + count; i++) {
            Message message = agents.newMessage().text(Integer.toString(i)).build();
            assertThat(call(client, (verbs, call) -> verbs.put1(call, queue, Mqi.MQPMO_SYNCPOINT, message))
                            .outcome())
                    .isEqualTo(Outcome.OK);
        }
        assertThat(call(client, Verbs::commit).outcome()).isEqualTo(Outcome.OK);
        client.end();
    }

    List<Integer> browse(String queue) {
        return messagesOn(queue).stream()
                .map(message -> Integer.valueOf(message.text()))
                .toList();
    }

    List<Message> messagesOn(String queue) {
        OwnClient client = new OwnClient(agents, Caller.system("test"), () -> {});
        client.open(1, queue, Mqi.MQOO_BROWSE);
        List<Message> all = new ArrayList<>();
        for (Delivery next;
                (next = call(client, (verbs, call) -> verbs.get(call, 1, GetOptions.of(Mqi.MQGMO_BROWSE_NEXT)))
                                .delivery())
                        != null; ) all.add(next.message());
        client.end();
        return all;
    }

    int depth(String queue) {
        return agents.objects.status(queue).depth();
    }

    /** Whether no message is on any transmission queue, or under way. */
    boolean isDrained() {
        return unsynced.isEmpty()
                && agents.objects.list(ObjectType.QLOCAL).stream()
                        .filter(queue -> queue.is("USAGE", "XMITQ"))
                        .map(queue -> agents.objects.status(queue.name()))
                        .allMatch(status -> status.depth() + status.uncommitted() == 0);
    }

    private OwnClient.Result call(OwnClient client, ObjIntConsumer<Verbs> verb) {
        List<OwnClient.Result> results = new ArrayList<>();
        client.call(verb, results::add);
        while (results.isEmpty()) turn(world.random.nextBoolean());
        return results.get(0);
    }

    private void settle() {
        do turn(true);
        while (!unsynced.isEmpty());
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
        Read read = new Read(Arrays.stream(positions).mapToObj(messages::get).toList(), Outcome.OK);
        agents.after(0, () -> answer.accept(read));
    }

    @Override
    public void forget(String queue) {}

    @Override
    public Agents agents() {
        return agents;
    }

    @Override
    public long uniqueNumber() {
        return world.random.nextLong();
    }
}
