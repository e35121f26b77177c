package dev.waybill.amqp;

import dev.waybill.engine.Party;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import dev.waybill.server.Connection;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** A connection's one conversation. Answers wait here until {@link #dispatch}, so whoever acts on one may make verbs. */
final class Conversation implements Answers {
    private static final int MOST_LEAVING_BYTES = 4 << 20;
    private static final Outcome INTERRUPTED = Reason.CALL_INTERRUPTED.because(
            "the connection was stopped, or the group changed its leader; connect again");

    private record Answer(int call, Object value) {}

    private final AmqpChannel channel;
    private final Connection connection;
    private final Party party;
    private final Int2ObjectOpenHashMap<Consumer<Object>> calls = new Int2ObjectOpenHashMap<>();
    private final ArrayDeque<Answer> answers = new ArrayDeque<>();
    private int lastCall;
    private int lastHandle;
    private long leavingBytes;
    private boolean starving;
    private boolean interrupted;
    private boolean over;

    Conversation(AmqpChannel channel, Connection connection) {
        this.channel = channel;
        this.connection = connection;
        this.party = Objects.requireNonNull(connection.begin(Ids.uniqueNumber(), 0, this));
    }

    /** An answer that is not an outcome is a success. */
    static Outcome outcomeOf(Object answer) {
        return answer instanceof Outcome outcome ? outcome : Outcome.OK;
    }

    int newHandle() {
        lastHandle = Math.incrementExact(lastHandle);
        return lastHandle;
    }

    void tell(Consumer<Party> verb) {
        if (!over) channel.entrance.run(() -> verb.accept(party));
    }

    /** Returns the call's number. Its answer is an {@link Outcome}, an {@link Opened}, a {@link Delivery} or a map. */
    int ask(ObjIntConsumer<Party> verb, Consumer<Object> then) {
        do {
            lastCall = lastCall == Integer.MAX_VALUE ? 1 : lastCall + 1;
        } while (calls.putIfAbsent(lastCall, then) != null);
        int call = lastCall;
        if (!over) channel.entrance.run(() -> verb.accept(party, call));
        return call;
    }

    /** Drops a call's answer, even one that has come. */
    void ignore(int call) {
        calls.remove(call);
    }

    /** Backs out what is open, and runs the task when all that was committed is durable. */
    void end(Runnable then) {
        ask(Verbs::end, answer -> then.run());
        over = true;
        connection.ended(party);
    }

    void abandon() {
        over = true;
        calls.clear();
        answers.clear();
    }

    boolean isFull() {
        return !over && party.isFull();
    }

    /** Counts a message that is waiting to be written, or with a negative length one that has been. */
    void leaving(int bytes) {
        leavingBytes += bytes;
    }

    boolean hasWork() {
        return !answers.isEmpty() || interrupted || (starving && hasRoom());
    }

    void dispatch() {
        if (interrupted) channel.dismiss(INTERRUPTED);
        for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
            if (answer.value instanceof Delivery delivery)
                leaving(-delivery.message().length());
            Consumer<Object> then = calls.remove(answer.call);
            if (then != null) then.accept(answer.value);
        }
        if (starving && hasRoom()) {
            starving = false;
            tell(Party::roomAgain);
        }
    }

    @Override
    public void done(int call, Outcome outcome) {
        answered(call, outcome);
    }

    @Override
    public void opened(int call, Opened opened) {
        answered(call, opened);
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        answered(call, values);
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        leaving(delivery.message().length());
        answered(call, delivery);
    }

    /** Each borrow is for one message, and only a read-ahead is recalled. */
    @Override
    public void recalled(int call, int handle) {}

    @Override
    public void commanded(int call, CommandResult result) {
        answered(call, result);
    }

    @Override
    public boolean hasRoom(int messageBytes) {
        starving |= !hasRoom();
        return hasRoom();
    }

    private boolean hasRoom() {
        return channel.socket.isWritable() && leavingBytes < MOST_LEAVING_BYTES;
    }

    @Override
    public void emptied() {
        channel.wake();
    }

    @Override
    public void interrupted() {
        over = true;
        interrupted = true;
        connection.ended(party);
        channel.wake();
    }

    private void answered(int call, Object value) {
        answers.add(new Answer(call, value));
        channel.wake();
    }
}
