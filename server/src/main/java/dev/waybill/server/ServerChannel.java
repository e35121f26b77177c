package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.engine.Party;
import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.LocalToken;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.VerbReader;
import dev.waybill.protocol.Verbs;
import dev.waybill.protocol.Welcome;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's socket: it signs the client in, and turns its frames into the engine's verbs. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches exceptionCaught.
final class ServerChannel extends ChannelInboundHandlerAdapter implements VerbReader.Listener {
    /** Starts a conversation, or returns null if a later epoch of it has started. */
    interface Conversations {
        @Nullable
        Party begin(long id, int epoch, Answers answers);
    }

    /** What all channels share. */
    record Shared(
            Conversations conversations,
            Welcome welcome,
            Channels channels,
            FrameBudget frames,
            List<String> tokens,
            Executor engineThread,
            Runnable readClock,
            Consumer<Throwable> fatal) {}

    static final int MAX_CONVERSATIONS = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(ServerChannel.class);
    private static final int SIGN_IN_MILLIS = 10_000;
    private static final int SHORTEST_HEARTBEAT_MILLIS = 100;

    private final Channel socket;
    private final Shared shared;

    private final ChannelWriter writer = new ChannelWriter(this::output);
    private final FrameAssembler input;
    private final Int2ObjectOpenHashMap<Party> conversations = new Int2ObjectOpenHashMap<>(2);
    private final ArrayDeque<ByteBuf> unread = new ArrayDeque<>(2);
    private @Nullable Future<?> timer;
    private @Nullable Party latest;
    private boolean signedIn;
    private boolean over;
    private boolean unflushed;
    private boolean starving;
    private boolean holding;
    private int unhurriedConversation = -1;
    private int unhurriedCall;
    private int silentTicks;
    private long backlogAtTick;

    ServerChannel(Channel socket, Shared shared) {
        this.socket = socket;
        this.shared = shared;
        this.input = new FrameAssembler(new VerbReader(this), this::frameLimit, shared.frames, this::regulate);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        shared.channels.add(this);
        Runnable tooLate =
                () -> dismiss(Reason.CONNECTION_BROKEN.because("no sign-in within " + SIGN_IN_MILLIS + " ms"));
        timer = socket.eventLoop().schedule(tooLate, SIGN_IN_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        silentTicks = 0;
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
        LOG.debug("Lost the connection from {}", socket.remoteAddress(), cause);
        socket.close();
    }

    @Override
    public void hello(Hello hello) {
        if (signedIn) throw new MalformedException("a second sign-in");
        if (!hello.user().equals(LocalToken.USER)
                || shared.tokens.stream()
                        .noneMatch(token ->
                                MessageDigest.isEqual(hello.password().getBytes(UTF_8), token.getBytes(UTF_8)))) {
            LOG.warn("Refused a sign-in from {}", socket.remoteAddress());
            dismiss(Reason.NOT_AUTHORIZED.because((hello.user().isEmpty() ? "no credentials" : "wrong user or password")
                    + "; connect from the queue manager's own account and machine, or sign in as admin with the token"
                    + " that waybill token prints there"));
            return;
        }
        signedIn = true;
        writer.welcome(shared.welcome);
        if (timer != null) timer.cancel(false);
        long tickMillis = Math.max(SHORTEST_HEARTBEAT_MILLIS, hello.heartbeatMillis()) / 2;
        timer = socket.eventLoop().scheduleWithFixedDelay(this::tick, tickMillis, tickMillis, TimeUnit.MILLISECONDS);
        regulate();
    }

    @Override
    public void begin(int number, long id, int epoch) {
        if (conversation(number) != null) throw new MalformedException("conversation " + number + " a second time");
        if (conversations.size() == MAX_CONVERSATIONS) {
            throw new MalformedException("more than " + MAX_CONVERSATIONS + " conversations on one connection");
        }
        Answers answers = new AnswerWriter(this::output, number) {
            @Override
            public void done(int call, Outcome outcome) {
                holding = call == unhurriedCall && number == unhurriedConversation && shared.channels.isThronged();
                super.done(call, outcome);
                holding = false;
            }

            @Override
            public void interrupted() {
                conversations.remove(number);
                super.interrupted();
                regulate();
            }

            @Override
            public void emptied() {
                regulate();
            }

            @Override
            public boolean hasRoom() {
                starving |= !socket.isWritable();
                return socket.isWritable();
            }
        };
        Party conversation = shared.conversations.begin(id, epoch, answers);
        if (conversation == null) answers.interrupted();
        else conversations.put(number, conversation);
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
    public void ended(int number) {
        conversations.remove(number);
    }

    void flush() {
        unflushed = false;
        shared.channels.output.handOver();
        socket.flush();
    }

    /** A client that does not read its answers is not listened to, so it fills only its own buffers. */
    void regulate() {
        if ((!unread.isEmpty() && mayServe()) || (starving && socket.isWritable()))
            shared.engineThread.execute(this::serve);
        boolean listening = unread.isEmpty() && socket.isWritable() && !shared.channels.isCongested();
        if (listening != socket.config().isAutoRead()) socket.config().setAutoRead(listening);
    }

    void forget(String queue) {
        if (signedIn) writer.forget(queue);
    }

    boolean isInUnitOfWork() {
        return conversations.values().stream().anyMatch(Party::isInUnitOfWork);
    }

    /** Says why, and hangs up. */
    void dismiss(Outcome why) {
        if (over) return;
        writer.goodbye(why);
        flush();
        end();
        socket.close();
    }

    private void serve() {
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
        if (over) dropUnread();
        regulate();
    }

    private boolean mayServe() {
        return !over && socket.isWritable() && !isHeldBack();
    }

    /** Whether its frames are waiting for room here, through no fault of the client's. */
    private boolean isHeldBack() {
        return input.isWaiting() || (latest != null && latest.isFull());
    }

    private void dropUnread() {
        while (!unread.isEmpty()) unread.remove().release();
    }

    private void end() {
        if (over) return;
        over = true;
        if (timer != null) timer.cancel(false);
        shared.channels.remove(this);
        input.dropPartialFrame();
        try {
            shared.readClock.run();
            // None may be handed what another gives up.
            conversations.values().forEach(Party::stopWaiting);
            List.copyOf(conversations.values()).forEach(Party::lost);
            conversations.clear();
        } catch (RuntimeException | Error e) {
            shared.fatal.accept(e);
        }
    }

    /** Twice in each heartbeat interval. Counting ticks, not time, means that a pause here condemns no client. */
    private void tick() {
        // A client that is slowly reading a backlog is alive, though its heartbeats go unread.
        long backlog = socket.bytesBeforeWritable();
        if (backlog > 0 && backlog != backlogAtTick) silentTicks = 0;
        backlogAtTick = backlog;
        boolean heldBack = shared.channels.isCongested() || isHeldBack();
        if (!heldBack && ++silentTicks > 2 * Limits.SILENT_HEARTBEATS) {
            LOG.warn("Ended the connection from {}, which had fallen silent", socket.remoteAddress());
            dismiss(Reason.CONNECTION_BROKEN.because("the queue manager heard no heartbeat; connect again"));
            return;
        }
        if (socket.isWritable()) writer.heartbeat();
    }

    private int frameLimit() {
        return signedIn ? shared.frames.maxMessageBytes + Limits.FRAME_OVERHEAD_BYTES : Limits.MAX_HELLO_BYTES;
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
}
