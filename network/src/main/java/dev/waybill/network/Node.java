package dev.waybill.network;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Administration;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.QueueStatus;
import dev.waybill.protocol.Outcome;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The queue manager, as its channels need it.
 *
 * @param maxMessageBytes a longer message would not fit in its heap
 * @param log is told each change that an operator would want to know of
 */
record Node(Agents agents, Accounting accounting, Repository repository, int maxMessageBytes, Consumer<String> log) {
    /** What is remembered through a restart. The names are stored. */
    enum Memo {
        /** Of a channel: that it was started, and has not been stopped. */
        STARTED,
        /** Of a transmission queue: the queue manager that may hold some of its messages too. */
        IN_DOUBT_WITH,
        /** Of a transmission queue: what its receivers know it by, whichever channel serves it. */
        IDENTITY
    }

    Administration objects() {
        return agents.objects;
    }

    String name() {
        return objects().queueManager().name();
    }

    /** Blank if nothing is remembered. */
    String recall(Memo memo, String name) {
        Definition state = objects().find(ObjectType.CHSTATE, key(memo, name));
        return state == null ? "" : state.values().getOrDefault("VALUE", "");
    }

    /** Answers once that, and so all that was logged before, is durable. Only a shared queue's can fail. */
    void remember(Memo memo, String name, String value, Consumer<Outcome> answer) {
        if (value.isEmpty()) objects().delete(ObjectType.CHSTATE, key(memo, name), answer);
        else objects().define(new Definition(ObjectType.CHSTATE, key(memo, name), Map.of("VALUE", value)), answer);
    }

    /** Counts those that a channel has got and is still giving back. */
    boolean hasMessagesOn(String queue) {
        QueueStatus status = objects().status(queue);
        return status.depth() + status.uncommitted() > 0;
    }

    boolean isShared(String queue) {
        Definition defined = objects().find(ObjectType.QLOCAL, queue);
        return defined != null && defined.isSharedQueue();
    }

    /** Any member of a group may be the next to serve a shared queue. */
    private String key(Memo memo, String name) {
        return (memo != Memo.STARTED && isShared(name) ? Administration.OF_GROUP : "") + memo + " " + name;
    }

    /** Returns the sequence number that RESET CHANNEL asked for, once, or else 0. */
    int takeReset(String channel) {
        Definition defined = objects().find(ObjectType.CHANNEL, channel);
        if (defined == null || defined.is("RESETSEQ", "NO")) return 0;
        objects().define(defined.with("RESETSEQ", "NO"), outcome -> {});
        return defined.number("RESETSEQ");
    }
}
