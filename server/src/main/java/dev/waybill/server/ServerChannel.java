package dev.waybill.server;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Agents;
import dev.waybill.engine.Party;
import dev.waybill.network.MessageChannels;
import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageContext;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Pieces;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.VerbReader;
import dev.waybill.protocol.Verbs;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's socket: it signs the client in, and turns its frames into the engine's verbs. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches exceptionCaught.
final class ServerChannel extends ChannelInboundHandlerAdapter implements VerbReader.Listener, Connection.Peer {

    /** What all channels share. */
    record Shared(
            Agents agents,
            Accounting accounting,
            MessageChannels messageChannels,
            SignIn signIn,
            Keys keys,
            Channels channels,
            Sockets sockets,
            MessageBudget budget,
            Executor engineThread,
            Runnable readClock,
            Consumer<Throwable> fatal) {}

    static final int MAX_CONVERSATIONS = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(ServerChannel.class);
    private static final int PIECES_A_TURN = 8;

    private final Channel socket;
    private final Shared shared;
    private final Connection connection;
    private final Heartbeats heartbeats;
    private final StallWatch stallWatch;

    private final ChannelWriter writer = new ChannelWriter(this::output);
    private final FrameAssembler input;
    private final Int2ObjectOpenHashMap<Party> conversations = new Int2ObjectOpenHashMap<>(2);
    private final Int2ObjectOpenHashMap<Outlet> outlets = new Int2ObjectOpenHashMap<>(2);

    /** The conversations that have a long message leaving, in the order of their turns. */
    private final Set<Outlet> sending = new LinkedHashSet<>(0);

    private final ArrayDeque<ByteBuf> unread = new ArrayDeque<>(2);
    private final Runnable budgetFreed = this::budgetFreed;
    private @Nullable Party latest;
    private @Nullable Lingering lingering;
    private boolean heard;
    private boolean signingIn;
    private boolean signedIn;
    private boolean serving;
    private boolean pumping;
    private boolean over;
    private boolean unflushed;
    private boolean starving;
    private boolean holding;
    private int unhurriedConversation = -1;
    private int unhurriedCall;

    ServerChannel(Channel socket, Shared shared) {
        this.socket = socket;
        this.shared = shared;
        this.input = new FrameAssembler(new VerbReader(this), this::frameLimit);
        this.connection = new Connection(shared, this);
        this.heartbeats = new Heartbeats(socket, this::goesUnread, this::dismiss);
        this.stallWatch = new StallWatch(
                socket,
                this::isLongMessageArriving,
                () -> !shared.budget.hasWaitingSenders() || goesUnread(),
                this::dismiss);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        heartbeats.awaitSignIn();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (!heard && PartnerWire.isGreeting((ByteBuf) message)) {
            end();
            IncomingPartner.takeOver(context, shared, (ByteBuf) message);
            return;
        }
        heard = true;
        heartbeats.heard();
        unread.add((ByteBuf) message);
        serve();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        regulate();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
        dropUnread();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!signedIn && cause.getCause() instanceof SSLException refusal)
            shared.agents.audit(
                    "REFUSED",
                    Map.of(
                            "CONNAME",
                            socket.remoteAddress() instanceof InetSocketAddress from
                                    ? from.getAddress().getHostAddress()
                                    : "",
                            "RULE",
                            "the TLS handshake failed: " + refusal.getMessage()));
        else LOG.debug("Lost the connection from {}", socket.remoteAddress(), cause);
        socket.close();
    }

    @Override
    public void hello(Hello hello) {
        if (signedIn) throw new MalformedException("a second sign-in");
        signingIn = true;
        // From here on the delay is the queue manager's own.
        heartbeats.stop();
        connection.signIn(hello, socket, admitted -> judged(hello, admitted));
    }

    private void judged(Hello hello, Outcome admitted) {
        signingIn = false;
        if (admitted.failed()) {
            dismiss(admitted);
            return;
        }
        signedIn = true;
        writer.welcome(connection.terms());
        heartbeats.start(hello.heartbeatMillis(), writer::heartbeat);
        regulate();
    }

    @Override
    public void begin(int number, long id, int epoch) {
        if (conversation(number) != null) throw new MalformedException("conversation " + number + " a second time");
        if (conversations.size() == MAX_CONVERSATIONS) {
            throw new MalformedException("more than " + MAX_CONVERSATIONS + " conversations on one connection");
        }
        Outlet outlet = new Outlet(number, new LongMessages(shared.budget, this::output, number));
        Party conversation = connection.begin(id, epoch, outlet);
        if (conversation == null) {
            outlet.interrupted();
            return;
        }
        conversations.put(number, conversation);
        outlets.put(number, outlet);
    }

    @Override
    public MessageContext context() {
        return connection.context();
    }

    @Override
    public void reserve(int number, int call, int messageBytes) {
        Outlet outlet = outlets.get(number);
        outlet.longMessages.reserve(messageBytes, context(), () -> {
            stallWatch.watch();
            outlet.done(call, Outcome.OK);
        });
    }

    @Override
    public Pieces pieces(int number, boolean last) {
        stallWatch.progressed();
        return outlets.get(number).longMessages.arriving(last);
    }

    @Override
    public @Nullable Verbs conversation(int number) {
        if (!signedIn) throw new MalformedException("a verb before signing in");
        latest = conversations.get(number);
        return latest;
    }

    @Override
    public void unhurried(int number, int call) {
        unhurriedConversation = number;
        unhurriedCall = call;
    }

    @Override
    public void trace() {
        if (!signedIn) throw new MalformedException("a request for timings before signing in");
        connection.account().trace();
        lingering = new Lingering();
    }

    @Override
    public void ended(int number) {
        connection.ended(conversations.remove(number));
        Outlet outlet = outlets.remove(number);
        if (outlet != null) outlet.longMessages.stopArriving();
    }

    void flush() {
        // What is added now leaves with this write.
        unflushed = true;
        if (lingering != null) lingering.tell();
        unflushed = false;
        shared.channels.output.handOver();
        socket.flush();
    }

    /** A client that does not read its answers is not listened to, so it fills only its own buffers. */
    @Override
    public void regulate() {
        if ((!unread.isEmpty() && mayServe()) || (starving && socket.isWritable()))
            shared.engineThread.execute(this::serve);
        boolean listening = unread.isEmpty() && socket.isWritable() && !shared.channels.isCongested();
        if (listening != socket.config().isAutoRead()) socket.config().setAutoRead(listening);
    }

    @Override
    public void forget(String queue) {
        if (signedIn) writer.forget(queue);
    }

    @Override
    public boolean isBusy() {
        return !sending.isEmpty();
    }

    @Override
    public void dismiss(Outcome why) {
        if (over) return;
        writer.goodbye(why);
        flush();
        end();
        socket.close();
    }

    private void serve() {
        serving = true;
        try {
            shared.readClock.run();
            if (starving && socket.isWritable()) {
                starving = false;
                List.copyOf(conversations.values()).forEach(Party::roomAgain);
            }
            while (!unread.isEmpty() && mayServe()) {
                ByteBuf chunk = unread.element();
                ByteBuffer view = chunk.nioBuffer();
                input.accept(view, this::mayServe);
                chunk.skipBytes(chunk.readableBytes() - view.remaining());
                if (!chunk.isReadable()) unread.remove().release();
            }
        } catch (MalformedException e) {
            LOG.warn("Ended the connection from {}, which sent {}", socket.remoteAddress(), e.getMessage());
            dismiss(Reason.CONNECTION_BROKEN.because("the queue manager received " + e.getMessage()));
        } catch (RuntimeException | Error e) {
            // The engine may be half way through a change, and the log is the only state that can be trusted.
            shared.fatal.accept(e);
            over = true;
        }
        serving = false;
        if (over) dropUnread();
        regulate();
    }

    /** Writes a few pieces, and the next few once the socket has taken those, so that other answers pass between them. */
    private void pump() {
        for (int i = 0; i < PIECES_A_TURN && !sending.isEmpty(); i++) {
            Outlet next = sending.iterator().next();
            sending.remove(next);
            next.longMessages.sendPiece();
            if (next.longMessages.isLeaving()) sending.add(next);
            else if (conversations.get(next.number) != null)
                conversations.get(next.number).roomAgain();
        }
        regulate();
        pumping = !sending.isEmpty();
        if (!pumping) return;
        shared.channels.output.handOver();
        socket.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> shared.engineThread.execute(this::pump));
    }

    private void budgetFreed() {
        starving = true;
        regulate();
    }

    private boolean mayServe() {
        return !over
                && !signingIn
                && socket.isWritable()
                && !isHeldBack()
                && (sending.isEmpty() || sending.stream().noneMatch(outlet -> outlet.longMessages.isBackedUp()));
    }

    /** Whether its frames are waiting for room here, through no fault of the client's. */
    private boolean isHeldBack() {
        return latest != null && latest.isFull();
    }

    private void dropUnread() {
        while (!unread.isEmpty()) unread.remove().release();
    }

    private void end() {
        if (over) return;
        over = true;
        heartbeats.stop();
        Stream.concat(outlets.values().stream(), sending.stream())
                .toList()
                .forEach(outlet -> outlet.longMessages.drop());
        sending.clear();
        connection.end();
        conversations.clear();
    }

    private boolean goesUnread() {
        return shared.channels.isCongested() || isHeldBack();
    }

    private boolean isLongMessageArriving() {
        return !over && outlets.values().stream().anyMatch(outlet -> outlet.longMessages.isArriving());
    }

    private int frameLimit() {
        return signedIn ? Limits.MAX_WHOLE_BYTES + Limits.FRAME_OVERHEAD_BYTES : Limits.MAX_HELLO_BYTES;
    }

    private Encoder output() {
        if (!unflushed && holding) {
            shared.channels.hold(this);
        } else if (!unflushed) {
            shared.channels.willFlush(this);
            unflushed = true;
        }
        return shared.channels.output.to(socket);
    }

    /** One conversation's answers. */
    private final class Outlet extends AnswerWriter {
        final int number;
        final LongMessages longMessages;

        Outlet(int number, LongMessages longMessages) {
            super(longMessages::output, number);
            this.number = number;
            this.longMessages = longMessages;
        }

        @Override
        public void done(int call, Outcome outcome) {
            holding = isUnhurried(call);
            super.done(call, outcome);
            if (lingering != null) lingering.answered(this, holding);
            holding = false;
        }

        @Override
        public void timed(int call, long engine, long log, long group, long awaitingMessage) {
            holding = isUnhurried(call);
            super.timed(call, engine, log, group, awaitingMessage);
            holding = false;
        }

        private boolean isUnhurried(int call) {
            return call == unhurriedCall && number == unhurriedConversation && shared.channels.isThronged();
        }

        @Override
        public void delivered(int call, int handle, Delivery delivery) {
            if (lingering != null) {
                if (serving && Objects.equals(latest, conversations.get(number))) timed(call, 0, 0, 0, 0);
                lingering.answered(this, false);
            }
            if (delivery.message().length() <= Limits.MAX_WHOLE_BYTES) {
                super.delivered(call, handle, delivery);
                return;
            }
            if (over) return;
            try {
                longMessages.send(delivery.message().encoded());
            } catch (OutOfMemoryError e) {
                LOG.warn(
                        "Ended the connection from {}, since unread messages have filled memory",
                        socket.remoteAddress());
                shared.engineThread.execute(socket::close);
                return;
            }
            super.delivered(call, handle, delivery.with(Message.SENT_AHEAD, delivery.warning()));
            sending.add(this);
            if (!pumping) shared.engineThread.execute(ServerChannel.this::pump);
            pumping = true;
        }

        @Override
        public void interrupted() {
            connection.ended(conversations.remove(number));
            outlets.remove(number);
            sending.remove(this);
            longMessages.drop();
            super.interrupted();
            regulate();
        }

        @Override
        public void emptied() {
            regulate();
        }

        @Override
        public boolean hasRoom(int messageBytes) {
            starving |= !socket.isWritable();
            return socket.isWritable()
                    && !longMessages.isLeaving()
                    && (messageBytes <= Limits.MAX_WHOLE_BYTES
                            || shared.budget.mayLeave(messageBytes, !sending.isEmpty(), budgetFreed));
        }
    }
}
