package dev.waybill.store;

import dev.waybill.engine.Conversation;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A conversation with one call outstanding at a time. */
final class Caller implements Answers {
    static final int CALL = 1;

    final Conversation verbs;
    Outcome outcome;
    Delivery delivery;

    private final Machine machine;
    private Map<String, String> inquired;
    private int lastHandle;

    Caller(Machine machine) {
        this.machine = machine;
        this.verbs = machine.engine.converse(Ids.uniqueNumber(), 0, this);
    }

    static Message numbered(int n, Persistence persistence) {
        return Message.builder()
                .property("n", n)
                .property("note", "header " + n + " ")
                .persistence(persistence)
                .text("body " + n + " ".repeat(1000))
                .build();
    }

    List<Integer> numbersOn(String queue) {
        return browse(queue, "").stream()
                .map(got -> (Integer) got.message().property("n"))
                .toList();
    }

    int open(String queue, String selector) {
        verbs.open(Verbs.NO_ANSWER, ++lastHandle, queue, Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_BROWSE, selector);
        return lastHandle;
    }

    /** Forgets the last answer, and returns the verbs for the next call. */
    Verbs next() {
        outcome = null;
        delivery = null;
        return verbs;
    }

    Outcome put(String queue, Message message) {
        return run(next -> next.put1(CALL, queue, Mqi.MQPMO_NONE, message));
    }

    Outcome run(Consumer<Verbs> call) {
        call.accept(next());
        return await();
    }

    List<String> preparedBranches() {
        run(next -> next.operate(CALL, 0, new Xa(Xa.Step.RECOVER, "", 0)));
        return List.copyOf(inquired.keySet());
    }

    Outcome await() {
        machine.runUntil(() -> outcome != null && !machine.store.isCongested());
        return outcome;
    }

    Delivery get(int handle, int options) {
        next().get(CALL, handle, GetOptions.of(options));
        machine.runUntil(() -> outcome != null);
        return delivery;
    }

    /** Everything up to the first failure, which is left in {@link #outcome}. */
    List<Delivery> browse(String queue, String selector) {
        int handle = open(queue, selector);
        List<Delivery> all = new ArrayList<>();
        while (get(handle, Mqi.MQGMO_BROWSE_NEXT) != null) all.add(delivery);
        verbs.close(Verbs.NO_ANSWER, handle);
        return all;
    }

    @Override
    public void done(int call, Outcome result) {
        outcome = result;
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        inquired = values;
        done(call, Outcome.OK);
    }

    @Override
    public void opened(int call, Opened opened) {
        outcome = Outcome.OK;
    }

    @Override
    public void delivered(int call, int handle, Delivery got) {
        outcome = Outcome.OK;
        delivery = got;
    }

    @Override
    public void recalled(int call, int handle) {
        throw new AssertionError("nothing was read ahead");
    }

    @Override
    public void interrupted() {
        throw new AssertionError("no conversation began again");
    }

    @Override
    public void commanded(int call, CommandResult result) {
        throw new AssertionError("no command was sent");
    }
}
