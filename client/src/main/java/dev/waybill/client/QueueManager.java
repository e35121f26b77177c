package dev.waybill.client;

import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Names;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Welcome;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One conversation with a queue manager, like the MQI's connection handle: it has open queues and one unit of work.
 * One thread uses it at a time, but any thread may call {@link #wakeUp} or {@link #close}.
 */
public final class QueueManager implements AutoCloseable {
    /** A message, and the receiver that it came through. */
    public record Received(Receiver receiver, Delivery delivery) {}

    /** The options that allow context to be passed or set have the same numbers for an open as for a put. */
    private static final int CONTEXT = Mqi.MQOO_PASS_IDENTITY_CONTEXT
            | Mqi.MQOO_PASS_ALL_CONTEXT
            | Mqi.MQOO_SET_IDENTITY_CONTEXT
            | Mqi.MQOO_SET_ALL_CONTEXT;

    private static final Outcome CONNECTION_LOST =
            Reason.BACKED_OUT.because("the connection was lost before the unit of work was committed; do it again");

    private final Conversation conversation;
    private final ClientChannel channel;
    private final boolean ownsChannel;
    private final XaBranches xaResource;

    QueueManager(Conversation conversation, boolean ownsChannel) {
        this.conversation = conversation;
        this.channel = conversation.channel;
        this.ownsChannel = ownsChannel;
        this.xaResource = new XaBranches(conversation);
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
        MqException.check(Names.checkAddress(queue));
        return open(new Opening.OfQueue(queue, options, checked(selector)));
    }

    /**
     * Makes a dynamic queue from a model, and opens it. A temporary one goes when the handle does.
     *
     * @param dynamicName a whole name, or the start of one and an asterisk. A plain open of a model uses {@code AMQ.*}
     */
    public QueueHandle openModel(String model, String dynamicName, int options) throws MqException {
        MqException.check(Names.check(model));
        checkDynamicName(dynamicName);
        return open(new Opening.OfQueue(model, dynamicName, options, ""));
    }

    /** Opens a queue, or makes one under the dynamic name if the name is a model's. */
    public QueueHandle open(String queue, String dynamicName, int options, @Nullable String selector)
            throws MqException {
        if (dynamicName.equals("AMQ.*") || dynamicName.isEmpty()) return open(queue, options, selector);
        MqException.check(Names.checkAddress(queue));
        checkDynamicName(dynamicName);
        return open(new Opening.OfQueue(queue, dynamicName, options, checked(selector)));
    }

    public TopicHandle openTopic(Topic topic) throws MqException {
        return openTopic(topic, "");
    }

    /** The publisher is a name by which a subscription can leave these publications out. */
    public TopicHandle openTopic(Topic topic, String publisher) throws MqException {
        checkLengths(topic.objectName(), topic.string(), publisher);
        return new TopicHandle(conversation, topic, publisher);
    }

    /** Makes or resumes a subscription. Its publications are got or browsed through the handle, or put on its destination. */
    public QueueHandle subscribe(Operation.Subscribe request) throws MqException {
        checkLengths(
                request.topic().objectName(),
                request.topic().string(),
                request.name(),
                request.destination(),
                request.notFrom());
        return open(new Opening.OfSubscription(request.selecting(checked(request.selector()))));
    }

    /** Ends a durable subscription that is not in use, and discards its publications. */
    public void unsubscribe(String name) throws MqException {
        checkLengths(name);
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            conversation.check();
            conversation.operate(0, new Operation.Unsubscribe(name));
        }
    }

    /** The queue manager's attributes, by their MQSC keywords. */
    public Map<String, String> inquire() throws MqException {
        try (var _ = conversation.hold(Verb.OTHER, "")) {
            conversation.check();
            return conversation.operate(0, new Operation.Inquire()).values;
        }
    }

    /** Lets a transaction manager take over this conversation's units of work. */
    public XaBranches xaResource() {
        return xaResource;
    }

    /** Whether any message has been put or got under syncpoint since the last commit or backout. */
    public boolean isInUnitOfWork() {
        try (var _ = conversation.hold()) {
            return !conversation.work.isEmpty();
        }
    }

    /** Whether the unit of work belongs to an XA branch. */
    public boolean isInGlobalUnitOfWork() {
        try (var _ = conversation.hold()) {
            return conversation.global;
        }
    }

    /** Makes the commit of the work so far fail with 2003, as when only some of a message's segments are in it. */
    public void allowOnlyBackout(Outcome why) {
        try (var _ = conversation.hold()) {
            conversation.work.spoil(why);
        }
    }

    /** An id that no other message or group has. */
    public byte[] newMsgId() {
        return channel.newMsgId();
    }

    /** The longest body that the channel and the queue manager's heap allow, with room left for its properties. */
    public int longestBody() {
        Welcome peer = channel.link().welcome();
        return Math.min(
                peer.maxBodyBytes(),
                Math.max(peer.maxMessageBytes() / 2, peer.maxMessageBytes() - Limits.MAX_HEADER_BYTES));
    }

    /** Throws if the conversation has ended, or its connection is lost for good. */
    public void checkConnected() throws MqException {
        try (var _ = conversation.hold()) {
            conversation.checkUsable();
        }
    }

    /**
     * Starts a browse on each handle, and ends them all when one is answered or fails, at the timeout, at an interrupt
     * or at {@link #wakeUp}. Returns what they found.
     */
    public Map<QueueHandle, Delivery> browseAny(Map<QueueHandle, GetOptions> browses, long waitMillis)
            throws MqException {
        browses.forEach((handle, how) -> {
            if (handle.conversation != conversation || !how.has(Mqi.MQGMO_BROWSE_FIRST | Mqi.MQGMO_BROWSE_NEXT))
                throw new IllegalArgumentException("each must be a browse on one of this conversation's handles");
        });
        try (var _ = conversation.hold(Verb.BROWSE, "")) {
            conversation.checkUsable();
            return BrowseWait.any(conversation, browses, waitMillis);
        }
    }

    /** Reads ahead from a handle that is open for input. Closing the receiver closes the handle. */
    public Receiver receiver(QueueHandle handle) {
        if (handle.conversation != conversation)
            throw new IllegalArgumentException("the handle is another conversation's");
        try (var _ = conversation.hold()) {
            return new Receiver(conversation, handle);
        }
    }

    /** Opens a queue for input with read-ahead. */
    public Receiver receiver(String queue, @Nullable String selector) throws MqException {
        try (var _ = conversation.hold()) {
            conversation.check();
            Receiver early = conversation.expectedReply.claim(queue, checked(selector));
            if (early != null) return early;
        }
        return receiver(open(queue, Mqi.MQOO_INPUT_AS_Q_DEF, selector));
    }

    /**
     * Waits with no limit for a message through any of these receivers, preferring the earlier ones in the list.
     * Returns null at an interrupt, at {@link #wakeUp}, or if one of them is closed.
     */
    public @Nullable Received receiveAny(List<Receiver> receivers) throws MqException {
        try (var _ = conversation.hold(Verb.GET, "")) {
            conversation.checkUsable();
            conversation.throwLateRefusal();
            Receiver ready = ReceiveWait.first(conversation, receivers, Mqi.MQWI_UNLIMITED);
            return ready == null ? null : new Received(ready, ready.handOver());
        }
    }

    /** Makes the receive that is waiting, or else the next one, return null and give back its read-ahead. */
    public void wakeUp() {
        try (var _ = channel.lock.hold()) {
            conversation.wokenUp = true;
            conversation.wake();
        }
    }

    /** Opens, puts and closes in one call. */
    public PutResult put1(String queue, Message message, int options) throws MqException {
        MqException.check(Names.checkAddress(queue));
        try (var _ = conversation.hold(Verb.PUT, queue)) {
            conversation.check();
            if (conversation.isInGroup()) {
                // Only an open says whether the queue is shared, and so which members could settle a doubt.
                try (QueueHandle handle = open(queue, Mqi.MQOO_OUTPUT | (options & CONTEXT))) {
                    return handle.put(message, options);
                }
            }
            return Puts.put(new Unopened(conversation, queue), message, options);
        }
    }

    /**
     * Returns once the unit of work, and everything before it, is durable. Through a lost connection it still returns or
     * fails with 2003, truly; it fails with 2549 only if the queue manager that knows cannot be reached.
     */
    public void commit() throws MqException {
        try (var _ = conversation.hold(Verb.COMMIT, "")) {
            conversation.check();
            checkLocal(); // First, because writing may find that the connection is lost.
            conversation.expectedReply.committing();
            Work work = conversation.work;
            if (work.isLost()) {
                Outcome why = Objects.requireNonNullElse(work.spoiled(), CONNECTION_LOST);
                backout();
                throw new MqException(why);
            }
            conversation.receipts.report(true);
            boolean empty = work.isEmpty();
            boolean allTransitory = work.isAllTransitory();
            boolean carriesGet =
                    conversation.receivesSoon.committing(work) && work.hasGets() && conversation.canAskForNext();
            boolean unhurried =
                    conversation.receivesAtOnce.committing(work) && (carriesGet || conversation.isAwaitingReadAhead());
            boolean shared = work.isShared();
            work.clear();
            Call call = empty
                    ? conversation.repeat(conversation.verbs::commit)
                    : conversation.doubts.attempt(allTransitory, shared, next -> {
                        conversation.verbs.commit(next.number);
                        if (unhurried) conversation.markUnhurried(next);
                        if (carriesGet) conversation.askForNext();
                        conversation.finish(next);
                    });
            long now = System.nanoTime();
            conversation.receivesAtOnce.committed(now);
            conversation.receivesSoon.committed(now);
            if (call != null && call.outcome.failed()) conversation.stopReceivers();
            conversation.unconfirmedPuts = false;
            MqException.check(call == null ? CONNECTION_LOST : call.outcome);
        }
    }

    /** An earlier put's refusal does not stand in the way, and is left for the next call to throw. */
    public void backout() throws MqException {
        try (var _ = conversation.hold(Verb.BACKOUT, "")) {
            conversation.checkUsable();
            checkLocal(); // Read-ahead would otherwise be received before the messages that return to their places.
            conversation.stopReceivers();
            conversation.work.clear();
            conversation.tell(conversation.verbs::backout);
            channel.checkOpen();
        }
    }

    /**
     * Commits what was received without waiting. It is safe from a crash before the next message is handed over. After a
     * lost connection the messages come again. With puts in the unit of work, this is {@link #commit}.
     */
    public void acknowledge() throws MqException {
        acknowledge(Receipts::acknowledge);
    }

    /** Like {@link #acknowledge}, but within some milliseconds. A crash before then delivers the messages again. */
    public void acknowledgeLazily() throws MqException {
        acknowledge(Receipts::acknowledgeLazily);
    }

    /** Runs one MQSC command. */
    public CommandResult command(String mqsc) throws MqException {
        try (var _ = conversation.hold(Verb.COMMAND, "")) {
            conversation.check();
            Call call = conversation.newCall();
            conversation.verbs.command(call.number, mqsc);
            CommandResult result = conversation.finish(call).result;
            if (result != null) return result;
            channel.checkOpen();
            throw new MqException(Reason.CALL_INTERRUPTED.because(
                    "the connection was lost during the command; display the object to see whether it ran"));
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
            try (var _ = conversation.hold(Verb.DISCONNECT, "")) {
                conversation.end();
            }
        } finally {
            if (ownsChannel) channel.close();
        }
    }

    private QueueHandle open(Opening opening) throws MqException {
        try (var _ = conversation.hold(Verb.OPEN, opening.name())) {
            conversation.check();
            conversation.expectedReply.abandon();
            return new QueueHandle(conversation, opening);
        }
    }

    private static void checkDynamicName(String name) throws MqException {
        if (name.isEmpty() || name.length() > Names.MAX_LENGTH)
            throw new MqException(Reason.DYNAMIC_Q_NAME_ERROR.because(
                    "a dynamic queue's name has 1 to " + Names.MAX_LENGTH + " characters"));
    }

    private void checkLocal() throws MqException {
        if (conversation.global)
            throw new MqException(Reason.UOW_IN_PROGRESS.because(
                    "the unit of work belongs to an XA branch, which its transaction manager must end"));
    }

    private static void checkLengths(String... texts) throws MqException {
        for (String text : texts) {
            if (text.length() > Topic.MAX_LENGTH)
                throw new MqException(Reason.TOPIC_STRING_ERROR.because("a topic string or a subscription's name has "
                        + text.length() + " characters, and the limit is " + Topic.MAX_LENGTH));
        }
    }

    private void acknowledge(Consumer<Receipts> how) throws MqException {
        try (var _ = conversation.hold(Verb.ACKNOWLEDGE, "")) {
            if (conversation.global) return;
            if (conversation.work.hasPuts()) {
                commit();
            } else if (conversation.isUsable()) {
                conversation.work.clear();
                how.accept(conversation.receipts);
            }
            channel.checkOpen();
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

    /** The target of a put1. */
    private static final class Unopened extends Target {
        private final String queue;

        Unopened(Conversation conversation, String queue) {
            super(conversation);
            this.queue = queue;
        }

        @Override
        public void close() {}

        @Override
        String name() {
            return queue;
        }

        @Override
        boolean isShared() {
            return false;
        }

        @Override
        void write(int call, int options, Message message) {
            conversation.verbs.put1(call, queue, options, message);
        }
    }
}
