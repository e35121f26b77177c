package dev.waybill.engine;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Verbs;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A conversation of the queue manager's own, which makes one call at a time. Each answer comes in a turn of its own. */
public final class OwnClient implements Answers {
    /** What a call came to. */
    public record Result(Outcome outcome, @Nullable Delivery delivery) {}

    private final Agents agents;
    private final Runnable whenOver;
    private @Nullable Agent agent;
    private Consumer<Result> awaiting = result -> {};
    private Consumer<Map<String, String>> listener = values -> {};
    private int lastCall;

    /** {@code whenOver} runs once, when it is ended or interrupted. */
    public OwnClient(Agents agents, Caller caller, Runnable whenOver) {
        this.agents = agents;
        this.whenOver = whenOver;
        this.agent = (Agent) agents.begin(caller, agents.own.host.uniqueNumber(), 0, this);
    }

    /** The handle is then used without waiting, and its first use says if the open failed. */
    public void open(int handle, String queue, int options) {
        if (agent != null) agent.open(Verbs.NO_ANSWER, handle, queue, options, "");
    }

    public void call(ObjIntConsumer<Verbs> verb, Consumer<Result> then) {
        awaiting = then;
        if (agent != null) verb.accept(agent, ++lastCall);
    }

    /** Backs out what is uncommitted. */
    public void end() {
        Agent ending = agent;
        interrupted();
        if (ending != null) ending.end(++lastCall);
    }

    /** Makes an operation that only a queue manager may, and that is answered again and again. */
    void listen(Operation operation, Consumer<Map<String, String>> each, Consumer<Result> failed) {
        listener = each;
        call((verbs, call) -> ((Agent) verbs).inner().operate(call, 0, operation), failed);
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        later(() -> awaiting.accept(new Result(Outcome.OK, delivery)));
    }

    @Override
    public void done(int call, Outcome outcome) {
        later(() -> awaiting.accept(new Result(outcome, null)));
    }

    @Override
    public void opened(int call, Opened opened) {
        done(call, Outcome.OK);
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        later(() -> listener.accept(values));
    }

    @Override
    public void interrupted() {
        boolean wasRunning = agent != null;
        agent = null;
        if (wasRunning) whenOver.run();
    }

    // It neither reads ahead nor sends commands.
    @Override
    public void recalled(int call, int handle) {}

    @Override
    public void commanded(int call, CommandResult result) {}

    private void later(Runnable step) {
        agents.own.context.schedule().nextTurn(() -> {
            if (agent != null) step.run();
        });
    }
}
