package dev.waybill.client;

import dev.waybill.client.TracedCall.Part;
import dev.waybill.client.TracedCall.Verb;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.Ids;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Welcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a queue manager, which any number of conversations share. If its socket is lost it makes another, and
 * the conversations go on. One lock guards it and all its conversations.
 */
public final class ClientChannel implements AutoCloseable {
    final ChannelLock lock;
    final ClientUrl url;
    final @Nullable TraceFile trace;

    private final Map<Integer, Conversation> conversations = new HashMap<>();
    private final CompletableFuture<MqException> lost = new CompletableFuture<>();
    private final Link.Owner owner = new Link.Owner() {
        @Override
        public @Nullable Answers conversation(int number) {
            return conversations.get(number);
        }

        @Override
        public void linkLost(Outcome why) {
            ClientChannel.this.linkLost(why);
        }
    };

    private volatile Link link;
    private volatile Ids ids;
    private volatile @Nullable Outcome failure;
    private int lastConversation;

    /** The channels that carry the conversations beyond SHARECNV. They end with this one, and it with any of them. */
    private final List<ClientChannel> further = new CopyOnWriteArrayList<>();

    private ClientChannel(ClientUrl url, ChannelLock lock, Link link, @Nullable TraceFile trace) {
        this.url = url;
        this.trace = trace;
        this.lock = lock;
        this.link = link;
        this.ids = new Ids(link.welcome().queueManager());
    }

    /** Connects to the first of the URL's addresses that answers, and signs in. */
    public static ClientChannel open(ClientUrl url) throws MqException {
        ChannelLock lock = new ChannelLock();
        TraceFile trace = TraceFile.of(url);
        Link link = trace == null ? Dialler.dial(url, lock, any -> true) : dial(url, lock, trace);
        ClientChannel channel = new ClientChannel(url, lock, link, trace);
        if (url.embedded() != null) EmbeddedClients.OPEN.add(channel);
        channel.adopt(link);
        return channel;
    }

    /** Starts a conversation, with its own handles and unit of work. It costs no round trip, unless the channel's SHARECNV calls for another socket. */
    public QueueManager conversation() throws MqException {
        synchronized (further) {
            for (ClientChannel channel :
                    Stream.concat(Stream.of(this), further.stream()).toList()) {
                if (channel.hasRoom()) return new QueueManager(channel.converse(), false);
            }
            ClientChannel next = open(url);
            further.add(next);
            // On another thread, since the one that noticed holds the other channel's lock.
            var _ = next.lost.thenAcceptAsync(cause -> fail(cause.outcome()));
            if (!isOpen()) next.close();
            return new QueueManager(next.converse(), false);
        }
    }

    public String queueManagerName() {
        return link.welcome().queueManager();
    }

    /** A MsgId that no other message has, for a sender that must know it before the put. */
    public byte[] newMsgId() {
        return ids.next();
    }

    /** Completes if the connection is lost and cannot be made again. Dependent work must run on another thread. */
    public CompletionStage<MqException> lost() {
        return lost.minimalCompletionStage();
    }

    /** Drops the socket. The queue manager backs out what any remaining conversation has not committed. */
    @Override
    public void close() {
        end(Reason.HCONN_ERROR.because("the connection to " + link.address + " was closed"));
        further.forEach(ClientChannel::close);
    }

    /** The latest socket, which may have failed. */
    Link link() {
        return link;
    }

    Conversation converse() throws MqException {
        try (var _ = lock.hold()) {
            checkOpen();
            Conversation conversation = new Conversation(this, ++lastConversation);
            conversations.put(lastConversation, conversation);
            return conversation;
        }
    }

    void forget(int conversation) {
        conversations.remove(conversation);
    }

    /** True while it is reconnecting, too. */
    boolean isOpen() {
        return failure == null;
    }

    void checkOpen() throws MqException {
        Outcome why = failure;
        if (why != null) throw new MqException(why);
    }

    /** Whether a call that got this answer should wait for the queue manager to go and come back. */
    boolean ridesOut(Outcome outcome) {
        return outcome.reason() == Reason.Q_MGR_QUIESCING && url.reconnectMillis() > 0;
    }

    /** Refuses a message that the queue manager would hang up on. */
    void checkLength(Message message) throws MqException {
        MqException.check(message.checkLength());
        Welcome peer = link.welcome();
        if (message.bodyLength() > peer.maxBodyBytes()) {
            throw new MqException(Reason.DATA_LENGTH_ERROR.because(
                    "the message has " + message.bodyLength() + " bytes, and the MAXMSGL of channel " + url.channel()
                            + " is " + peer.maxBodyBytes() + "; raise it, or send less"));
        }
        if (message.length() <= peer.maxMessageBytes()) return;
        throw new MqException(Reason.MSG_TOO_BIG_FOR_Q_MGR.because("the message has " + message.length()
                + " bytes with its properties, and the heap of " + peer.queueManager() + " allows "
                + peer.maxMessageBytes()
                + "; give it a heap of eight times the longest message"));
    }

    /** Whether moving to this queue manager would leave a call's outcome unknown. */
    boolean wouldStrandACall(Welcome other) {
        try (var _ = lock.hold()) {
            return conversations.values().stream().anyMatch(conversation -> conversation.doubts.needsAnother(other));
        }
    }

    void adopt(Link next) {
        try (var _ = lock.hold()) {
            if (!isOpen()) {
                next.close();
                return;
            }
            link = next;
            if (trace != null) next.writer.trace();
            ids = new Ids(next.welcome().queueManager());
            conversations.values().forEach(Conversation::beginAgain);
            next.belongTo(owner);
        }
    }

    void fail(Outcome why) {
        if (!end(why)) return;
        lost.complete(new MqException(why));
        for (ClientChannel other : further) {
            var _ = CompletableFuture.runAsync(() -> other.fail(why));
        }
    }

    private static Link dial(ClientUrl url, ChannelLock lock, TraceFile trace) throws MqException {
        Stopwatch stopwatch = trace.stopwatch();
        stopwatch.start(Verb.CONNECT, "");
        long since = System.nanoTime();
        try {
            Link link = Dialler.dial(url, lock, any -> true);
            trace.connected();
            return link;
        } finally {
            stopwatch.waited(since, Part.NETWORK);
            stopwatch.stop();
        }
    }

    private boolean hasRoom() throws MqException {
        try (var _ = lock.hold()) {
            checkOpen();
            return conversations.size() < link.welcome().conversations();
        }
    }

    private boolean end(Outcome why) {
        try (var _ = lock.hold()) {
            if (!isOpen()) return false;
            failure = why;
            EmbeddedClients.OPEN.remove(this);
            link.close();
            if (trace != null) trace.disconnected();
            conversations.values().forEach(Conversation::cutOff);
            return true;
        }
    }

    private void linkLost(Outcome why) {
        Outcome told = why.reason() != Reason.CONNECTION_BROKEN
                ? why
                : why.reason().because("lost the connection to " + link.address + " (" + why.detail() + ")");
        if (url.reconnectMillis() == 0) {
            fail(told.reason()
                    .because(told.detail()
                            + "; uncommitted work is backed out, but a put or commit in progress may have succeeded"));
            return;
        }
        conversations.values().forEach(Conversation::cutOff);
        Reconnector.start(this, told);
    }
}
