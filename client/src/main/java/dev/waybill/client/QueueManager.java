package dev.waybill.client;

import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One conversation with a queue manager, like the MQI's connection handle: it has open queues and one unit of work.
 * One thread uses it at a time, but any thread may call {@link #wakeUp} or {@link #close}.
 */
public final class QueueManager implements AutoCloseable {
    /** A message, and the receiver that it came through. */
    public record Received(Receiver receiver, Delivery delivery) {}

    private static final int INPUT = Mqi.MQOO_INPUT_AS_Q_DEF | Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_INPUT_EXCLUSIVE;
    private static final List<Integer> REPEATABLE_OPTIONS =
            List.of(Mqi.MQOO_INPUT_AS_Q_DEF, Mqi.MQOO_OUTPUT, Mqi.MQOO_INPUT_SHARED, Mqi.MQOO_BROWSE);

    private final Conversation conversation;
    private final ClientChannel channel;
    private final boolean ownsChannel;

    QueueManager(Conversation conversation, boolean ownsChannel) {
        this.conversation = conversation;
        this.channel = conversation.channel;
        this.ownsChannel = ownsChannel;
    }

    /** Connects with a socket of its own. {@link ClientChannel} lets conversations share one. */
    public static QueueManager connect(String url) throws MqException {
        return new QueueManager(ClientChannel.open(ClientUrl.parse(url)).converse(), true);
    }

    public String name() {
        return channel.queueManagerName();
    }

    public QueueHandle open(String queue, int options) throws MqException {
        return open(queue, options, null);
    }

    /** A shared open of a queue that this channel has opened before does not wait for the queue manager. */
    public QueueHandle open(String queue, int options, @Nullable String selector) throws MqException {
        MqException.check(Names.check(queue));
        String selection = checked(selector);
        try (var held = conversation.hold()) {
            conversation.check();
            int handle = conversation.nextNumber();
            if (REPEATABLE_OPTIONS.contains(options) && channel.resolved.contains(queue)) {
                conversation.verbs.open(Verbs.NO_ANSWER, handle, queue, options, selection);
                channel.send(Urgency.LATER);
                return new QueueHandle(conversation, handle, queue, false);
            }
            Conversation.Call call = conversation.newCall();
            conversation.verbs.open(call.number, handle, queue, options, selection);
            MqException.check(conversation.finish(call));
            if (call.repeatable) channel.resolved.add(queue);
            return new QueueHandle(conversation, handle, queue, !call.repeatable && (options & INPUT) != 0);
        }
    }

    /** Opens a queue for input with read-ahead. */
    public Receiver receiver(String queue, @Nullable String selector) throws MqException {
        QueueHandle handle = open(queue, Mqi.MQOO_INPUT_AS_Q_DEF, selector);
        try (var held = conversation.hold()) {
            return new Receiver(conversation, handle);
        }
    }

    /**
     * Waits with no limit for a message through any of these receivers, preferring the earlier ones in the list.
     * Returns null at an interrupt, at {@link #wakeUp}, or if one of them is closed.
     */
    public @Nullable Received receiveAny(List<Receiver> receivers) throws MqException {
        try (var held = conversation.hold()) {
            conversation.check();
            Receiver ready = ReceiveWait.first(conversation, receivers, Mqi.MQWI_UNLIMITED);
            return ready == null ? null : new Received(ready, ready.handOver());
        }
    }

    /** Makes the receive that is waiting, or else the next one, return null and give back its read-ahead. */
    public void wakeUp() {
        try (var held = channel.lock.hold()) {
            conversation.wokenUp = true;
            conversation.wake();
        }
    }

    /** Opens, puts and closes in one call. */
    public PutResult put1(String queue, Message message, int options) throws MqException {
        MqException.check(Names.check(queue));
        try (var held = conversation.hold()) {
            conversation.check();
            return Puts.put(
                    conversation,
                    message,
                    options,
                    (call, sent) -> conversation.verbs.put1(call, queue, options, sent));
        }
    }

    /** Returns once the unit of work, and everything before it, is durable. */
    public void commit() throws MqException {
        try (var held = conversation.hold()) {
            conversation.check();
            conversation.receipts.report(true);
            Conversation.Call call = conversation.newCall();
            conversation.verbs.commit(call.number);
            MqException.check(conversation.finish(call));
        }
    }

    /** An earlier put's refusal does not stand in the way, and is left for the next call to throw. */
    public void backout() throws MqException {
        try (var held = conversation.hold()) {
            conversation.checkUsable();
            // Read-ahead would otherwise be received before the messages that return to their places.
            conversation.stopReceivers();
            Conversation.Call call = conversation.newCall();
            conversation.verbs.backout(call.number);
            MqException.check(conversation.finish(call));
        }
    }

    /** Commits what was received without waiting. It is safe from a crash before the next message is handed over. */
    public void acknowledge() throws MqException {
        try (var held = conversation.hold()) {
            if (conversation.isUsable()) conversation.receipts.acknowledge();
            channel.checkOpen();
        }
    }

    /** Commits what was received so far within some milliseconds. A crash before then delivers it again. */
    public void acknowledgeLazily() throws MqException {
        try (var held = conversation.hold()) {
            channel.checkOpen();
            if (conversation.isUsable()) conversation.receipts.acknowledgeLazily();
        }
    }

    /** Runs one MQSC command. */
    public CommandResult command(String mqsc) throws MqException {
        try (var held = conversation.hold()) {
            conversation.check();
            Conversation.Call call = conversation.newCall();
            conversation.verbs.command(call.number, mqsc);
            MqException.check(conversation.finish(call));
            return Objects.requireNonNull(call.result);
        }
    }

    /** Commits and then ends, as MQDISC does. */
    public void disconnect() throws MqException {
        try (QueueManager self = this) {
            self.commit();
        }
    }

    /** Backs out what is uncommitted and ends, so that an exception in a try block commits nothing. */
    @Override
    public void close() throws MqException {
        try {
            try (var held = conversation.hold()) {
                conversation.end();
            }
        } finally {
            if (ownsChannel) channel.close();
        }
    }

    private static String checked(@Nullable String text) throws MqException {
        try {
            Selector selector = Selector.parseOrNull(text);
            return selector == null ? "" : selector.text();
        } catch (InvalidSelector e) {
            throw new MqException(Reason.SELECTOR_SYNTAX_ERROR.because(String.valueOf(e.getMessage())));
        }
    }
}
