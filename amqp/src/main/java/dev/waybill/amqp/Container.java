package dev.waybill.amqp;

import dev.waybill.protocol.JmsNames;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.server.Connection;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.qpid.protonj2.engine.Link;
import org.apache.qpid.protonj2.engine.LinkState;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Terminus;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.jspecify.annotations.Nullable;

/** A client that has signed in: its open and close, its sessions, and what its links share. */
final class Container {
    static final Symbol SHARED_SUBS = Symbol.valueOf("SHARED-SUBS");
    private static final Symbol SOLE = Symbol.valueOf("sole-connection-for-container");
    private static final Symbol[] CAPABILITIES = {
        Symbol.valueOf("ANONYMOUS-RELAY"), Symbol.valueOf("DELAYED_DELIVERY"), SHARED_SUBS, SOLE
    };
    private static final int MAX_SESSIONS = 1024;
    private static final int MAX_LINKS = 10_000;
    private static final int SMALLEST_FRAME_BYTES = 512;
    private static final long MOST_KEPT_BYTES = 64 << 20;

    final AmqpChannel channel;
    final Connection connection;
    final Conversation conversation;
    final Units units;
    final Transactions transactions;
    final MessageReader reader;
    final MessageWriter writer;
    final Budget arriving;
    final Budget kept;
    private final org.apache.qpid.protonj2.engine.Connection peer;
    private final Set<Attachment> links = new LinkedHashSet<>();
    private final ArrayDeque<Outlet> due = new ArrayDeque<>();
    private int strays;

    Container(AmqpChannel channel, Connection connection, org.apache.qpid.protonj2.engine.Connection peer) {
        this.channel = channel;
        this.connection = connection;
        this.peer = peer;
        conversation = new Conversation(channel, connection);
        units = new Units(conversation);
        transactions = new Transactions(units);
        reader = new MessageReader(channel.entrance.queueManager(), connection.context());
        writer = new MessageWriter(channel.entrance.queueManager());
        arriving = new Budget(channel.door.arriving, connection.terms().maxMessageBytes());
        kept = new Budget(channel.door.kept, MOST_KEPT_BYTES);
        peer.setChannelMax(MAX_SESSIONS - 1)
                .openHandler(_ -> open())
                .closeHandler(_ -> close())
                .sessionOpenHandler(this::begin)
                .senderOpenHandler(sender ->
                        attach(sender, Feed.browses(sender) ? new Browser(this, sender) : new Getter(this, sender)))
                .receiverOpenHandler(receiver -> attach(
                        receiver,
                        receiver.<Terminus>getRemoteTarget() instanceof Coordinator
                                ? new Coordination(this, receiver)
                                : new Putter(this, receiver)));
    }

    static boolean has(Symbol @Nullable [] capabilities, Symbol wanted) {
        return capabilities != null && Arrays.asList(capabilities).contains(wanted);
    }

    /** The client's container id, which is Jakarta Messaging's client id. */
    String id() {
        return Objects.requireNonNullElse(peer.getRemoteContainerId(), "");
    }

    /** The channel's MAXMSGL holds both ways. */
    void checkLength(Message message) throws Refusal {
        int limit = connection.terms().maxBodyBytes();
        if (message.bodyLength() > limit)
            throw new Refusal(
                    LinkError.MESSAGE_SIZE_EXCEEDED,
                    "the message has " + message.bodyLength() + " bytes, and the channel's MAXMSGL is " + limit);
    }

    /** Has {@link Outlet#serve} called when the socket has room. */
    void serveSoon(Outlet outlet) {
        due.add(outlet);
        channel.wake();
    }

    boolean hasWork() {
        return conversation.hasWork() || (!due.isEmpty() && channel.socket.isWritable());
    }

    /** Acts on the answers so far and gives each link one go. Returns whether there was anything to do. */
    boolean work() {
        if (!hasWork()) return false;
        conversation.dispatch();
        for (int count = due.size(); count > 0 && !due.isEmpty() && channel.socket.isWritable(); count--)
            due.remove().serve();
        return true;
    }

    void detached(Attachment link) {
        links.remove(link);
    }

    /** Counts a transfer on a link that has been closed, since protonj2 remembers each until the client detaches. */
    void stray(int change) {
        strays += change;
        if (strays > MAX_LINKS)
            channel.close(
                    Refusal.error(LinkError.TRANSFER_LIMIT_EXCEEDED, "transfers went on after their link was closed"));
    }

    void abandon() {
        conversation.abandon();
        links.forEach(Attachment::abandon);
        due.clear();
        arriving.giveAll();
        kept.giveAll();
    }

    private void open() {
        if (peer.getRemoteMaxFrameSize() < SMALLEST_FRAME_BYTES) {
            channel.close(Refusal.error(
                    AmqpError.FRAME_SIZE_TOO_SMALL, "max-frame-size must be at least " + SMALLEST_FRAME_BYTES));
            return;
        }
        peer.setIdleTimeout(channel.pulse.opened(peer.getRemoteIdleTimeout()))
                .setOfferedCapabilities(CAPABILITIES)
                .setProperties(Map.of(
                        Symbol.valueOf("product"), "Waybill", Symbol.valueOf("topic-prefix"), Address.TOPIC_SCHEME));
        if (has(peer.getRemoteDesiredCapabilities(), SOLE)) claimId();
        else peer.open();
    }

    /** A subscription with no topic holds only its name, which no other connection can then have. */
    private void claimId() {
        Runnable resume = channel.pause();
        Subscribe claim = Subscribe.to(Topic.of("")).named(JmsNames.ofClient(id()));
        int handle = conversation.newHandle();
        conversation.ask((verbs, call) -> verbs.operate(call, handle, claim), answer -> {
            Outcome outcome = Conversation.outcomeOf(answer);
            if (outcome.failed()) {
                peer.setProperties(Map.of(Symbol.valueOf("amqp:connection-establishment-failed"), true));
                channel.close(
                        outcome.reason() != Reason.SUBSCRIPTION_IN_USE
                                ? Refusal.error(outcome)
                                : new ErrorCondition(
                                        AmqpError.INVALID_FIELD,
                                        "another connection has this container id; close it, or choose another",
                                        Map.of(Symbol.valueOf("invalid-field"), Symbol.valueOf("container-id"))));
            } else {
                peer.open();
                resume.run();
            }
        });
    }

    private void close() {
        var _ = channel.pause();
        List.copyOf(links).forEach(Attachment::leave);
        units.confirm(() -> conversation.end(() -> channel.close(null)));
    }

    private void begin(Session session) {
        if (!peer.isLocallyOpen()) {
            channel.close(Refusal.error(AmqpError.ILLEGAL_STATE, "received a begin before the open"));
            return;
        }
        session.setHandleMax(MAX_LINKS - 1).closeHandler(this::end).open();
        // protonj2 ends a session by itself when a handle is used twice.
        session.localCloseHandler(this::leave);
    }

    private void end(Session session) {
        Runnable resume = channel.pause();
        leave(session);
        units.confirm(() -> {
            session.close();
            resume.run();
        });
    }

    private void leave(Session session) {
        for (Link<?> link : session.links()) {
            if (link.<Object>getLinkedResource() instanceof Attachment attachment) attachment.leave();
        }
    }

    private void attach(Link<?> link, Attachment attachment) {
        if (link.getState() != LinkState.IDLE) {
            channel.close(Refusal.error(AmqpError.ILLEGAL_STATE, "the session already has a link of this name"));
        } else if (links.size() == MAX_LINKS) {
            channel.close(
                    Refusal.error(AmqpError.RESOURCE_LIMIT_EXCEEDED, "a connection may have " + MAX_LINKS + " links"));
        } else {
            links.add(attachment);
            attachment.attach();
        }
    }
}
