package dev.waybill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** An application on a {@link Rig}. Each of its verbs lets the engine settle. */
final class App implements Answers {
    static final int ANY_USE = Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_BROWSE | Mqi.MQOO_OUTPUT;

    /** What a call has been told so far. */
    static final class Call {
        final List<Delivery> deliveries = new ArrayList<>();
        Outcome outcome;
        Opened opened;
        Map<String, String> values;
        boolean recalled;

        Reason reason() {
            return outcome == null ? null : outcome.reason();
        }

        Delivery delivery() {
            assertThat(deliveries).as(String.valueOf(outcome)).hasSize(1);
            return deliveries.get(0);
        }

        String text() {
            return delivery().message().text();
        }

        List<String> texts() {
            return deliveries.stream()
                    .map(delivery -> delivery.message().text())
                    .toList();
        }
    }

    final long id;
    final Party verbs;
    boolean interrupted;
    boolean hasRoom = true;

    private final Rig rig;
    private final Map<Integer, Call> calls = new HashMap<>();
    private int lastNumber;

    App(Rig rig, long id, int epoch) {
        this(rig, Caller.system("test"), id, epoch);
    }

    App(Rig rig, Caller caller, long id, int epoch) {
        this.rig = rig;
        this.id = id;
        this.verbs = rig.agents.begin(caller, id, epoch, this);
    }

    /** Sends a verb and does not let the engine settle. */
    Call send(IntConsumer verb) {
        return send(++lastNumber, verb);
    }

    Call send(int number, IntConsumer verb) {
        Call call = new Call();
        calls.put(number, call);
        verb.accept(number);
        return call;
    }

    Call call(IntConsumer verb) {
        Call call = send(verb);
        rig.settle();
        return call;
    }

    /** The conversation with the engine itself, as a member of a group has it. */
    Conversation part() {
        return (Conversation) ((Agent) verbs).inner();
    }

    /** The call's number is that of the handle that it opens, if it opens one. */
    Call operate(Operation operation) {
        return call(number -> verbs.operate(
                number,
                operation instanceof Operation.Subscribe || operation instanceof Operation.OpenModel ? number : 0,
                operation));
    }

    Call operate(int handle, Operation operation) {
        return call(number -> verbs.operate(number, handle, operation));
    }

    int open(Operation operation) {
        assertThat(operate(operation).outcome).isEqualTo(Outcome.OK);
        return lastNumber;
    }

    Call publish(String topic, Message message, int options) {
        return call(number -> verbs.publish(number, Topic.of(topic), "", options, message));
    }

    Call publish(String topic, String text) {
        return publish(topic, Message.ofText(text), Mqi.MQPMO_NONE);
    }

    Reason xa(Operation.Xa.Step step, String xid) {
        return operate(new Operation.Xa(step, xid, 0)).reason();
    }

    /** Gets all that there is. */
    List<String> drain(int handle) {
        List<String> all = new ArrayList<>();
        while (all.addAll(get(handle).texts())) assertThat(all).hasSizeLessThan(100_000);
        return all;
    }

    Call tryOpen(String queue, int options, String selector) {
        return call(number -> verbs.open(number, number, queue, options, selector));
    }

    int open(String queue, int options, String selector) {
        assertThat(tryOpen(queue, options, selector).outcome).isEqualTo(Outcome.OK);
        return lastNumber;
    }

    int open(String queue) {
        return open(queue, ANY_USE, "");
    }

    int select(String queue, String selector) {
        return open(queue, ANY_USE, selector);
    }

    void close(int handle) {
        call(number -> verbs.close(number, handle));
    }

    Call put(String queue, Message message, int options) {
        return call(number -> verbs.put1(number, queue, options, message));
    }

    Call put(String queue, Message message) {
        return put(queue, message, Mqi.MQPMO_NONE);
    }

    void putAndCommit(String queue, String... texts) {
        for (String text : texts) put(queue, Message.ofText(text), Mqi.MQPMO_SYNCPOINT);
        assertThat(commit().outcome).isEqualTo(Outcome.OK);
    }

    Call get(int handle, GetOptions options) {
        return call(number -> verbs.get(number, handle, options));
    }

    Call get(int handle, int options) {
        return get(handle, GetOptions.of(options));
    }

    Call get(int handle) {
        return get(handle, GetOptions.DEFAULT);
    }

    Call await(int handle) {
        return get(handle, GetOptions.DEFAULT.waiting(Mqi.MQWI_UNLIMITED));
    }

    Call borrow(int handle, int window) {
        return call(number -> verbs.borrow(number, handle, Mqi.MQWI_UNLIMITED, window));
    }

    void take(int handle, int count, int window, boolean idle) {
        call(number -> verbs.take(handle, count, window, idle));
    }

    void giveBack(int handle) {
        call(number -> verbs.giveBack(handle));
    }

    Call commit() {
        return call(verbs::commit);
    }

    Call backout() {
        return call(verbs::backout);
    }

    void vanish() {
        call(number -> verbs.lost());
    }

    List<Delivery> browse(String queue, String selector) {
        int handle = open(queue, Mqi.MQOO_BROWSE, selector);
        List<Delivery> all = new ArrayList<>();
        while (all.addAll(get(handle, Mqi.MQGMO_BROWSE_NEXT).deliveries))
            assertThat(all).hasSizeLessThan(100_000);
        close(handle);
        return all;
    }

    Call browsePage(int handle) {
        return get(handle, Mqi.MQGMO_BROWSE_NEXT | Verbs.AND_FOLLOWING);
    }

    List<Delivery> browseByPages(String queue, String selector) {
        int handle = open(queue, Mqi.MQOO_BROWSE, selector);
        List<Delivery> all = new ArrayList<>();
        for (Call page = browsePage(handle); !page.deliveries.isEmpty(); page = browsePage(handle)) {
            assertThat(page.outcome).isEqualTo(Outcome.OK);
            all.addAll(page.deliveries);
        }
        close(handle);
        return all;
    }

    List<String> browse(String queue) {
        return browse(queue, "").stream()
                .map(delivery -> delivery.message().text())
                .toList();
    }

    @Override
    public void done(int call, Outcome outcome) {
        assertThat(calls.get(call).outcome).as("a call is answered once").isNull();
        calls.get(call).outcome = outcome;
    }

    @Override
    public void opened(int call, Opened opened) {
        done(call, Outcome.OK);
        calls.get(call).opened = opened;
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        done(call, Outcome.OK);
        calls.get(call).values = values;
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        assertThat(delivery.message().encoded()).hasSize(delivery.message().length());
        calls.get(call).deliveries.add(delivery);
    }

    @Override
    public void recalled(int call, int handle) {
        calls.get(call).recalled = true;
    }

    @Override
    public boolean hasRoom(int messageBytes) {
        return hasRoom;
    }

    @Override
    public void interrupted() {
        interrupted = true;
    }

    @Override
    public void commanded(int call, CommandResult result) {
        throw new UnsupportedOperationException("MQSC is not the engine's");
    }
}
