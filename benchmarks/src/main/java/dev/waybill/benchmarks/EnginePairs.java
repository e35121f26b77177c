package dev.waybill.benchmarks;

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
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A put and a get, each its own unit of work, on the engine alone: its log takes no time and its bodies are in a map. */
@State(Scope.Thread)
public class EnginePairs implements Log, Bodies, Host, Answers {
    static final String LABEL = "engine";

    private static final int HANDLE = 1;

    @Param({"NOT_PERSISTENT", "PERSISTENT"})
    public Persistence persistence = Persistence.PERSISTENT;

    private final ArrayDeque<LogRecord> unsynced = new ArrayDeque<>();
    private final Long2ObjectMap<Message> messages = new Long2ObjectOpenHashMap<>();
    private final Engine engine = new Engine("QM1", null, this, this, this, Capacity.ofHeap(1L << 30));
    private final Agents agents = new Agents(engine);
    private final Verbs verbs = Objects.requireNonNull(agents.begin(Caller.system(LABEL), 1, 0, this));
    private byte[] encoded = {};
    private int calls = HANDLE;
    private int outstanding;

    static List<Figure> measure(List<String> jvmOptions) throws RunnerException {
        TimeValue second = TimeValue.seconds(1);
        Runner runner = new Runner(new OptionsBuilder()
                .include(EnginePairs.class.getName())
                .forks(1)
                .jvmArgs(Jvm.options(jvmOptions).toArray(String[]::new))
                .warmupIterations(5)
                .warmupTime(second)
                .measurementIterations(5)
                .measurementTime(second)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build());
        List<Figure> figures = new ArrayList<>();
        for (RunResult result : runner.run()) {
            String row =
                    "The engine alone, a put and a get: " + result.getParams().getParam("persistence");
            figures.add(new Figure(row, Limits.LABEL, result.getPrimaryResult().getScore(), null, null, ""));
        }
        return figures;
    }

    @Setup
    public void open() {
        engine.start();
        engine.administration().define(Definition.of(ObjectType.QLOCAL, "Q"), outcome -> done(0, outcome));
        sync();
        verbs.open(HANDLE, HANDLE, "Q", Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_OUTPUT, "");
        encoded = Message.builder()
                .persistence(persistence)
                .body(new byte[100])
                .build()
                .encoded();
    }

    @Benchmark
    public void pair() {
        outstanding++;
        verbs.put(++calls, HANDLE, Mqi.MQPMO_NO_SYNCPOINT, Message.wrap(encoded.clone()));
        sync();
        verbs.get(++calls, HANDLE, GetOptions.DEFAULT);
        sync();
        if (outstanding != 0) throw new IllegalStateException("a message was not delivered");
    }

    private void sync() {
        while (!unsynced.isEmpty()) engine.apply(unsynced.remove());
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
    public @Nullable Message resident(long position) {
        return messages.get(position);
    }

    @Override
    public void read(long[] positions, boolean headersOnly, Consumer<Read> answer) {
        throw new IllegalStateException("every message is in memory");
    }

    @Override
    public void forget(String queue) {}

    @Override
    public Agents agents() {
        return agents;
    }

    @Override
    public void done(int call, Outcome outcome) {
        if (!outcome.equals(Outcome.OK)) throw new IllegalStateException(outcome.toString());
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        outstanding--;
    }

    @Override
    public void opened(int call, Opened opened) {}

    @Override
    public void inquired(int call, Map<String, String> values) {}

    @Override
    public void recalled(int call, int handle) {}

    @Override
    public void commanded(int call, CommandResult result) {}

    @Override
    public void interrupted() {}
}
