package dev.waybill.amqp;

import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.server.Connection;
import dev.waybill.server.Entrance;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.apache.qpid.protonj2.engine.Engine;
import org.apache.qpid.protonj2.engine.EngineFactory;
import org.apache.qpid.protonj2.types.transport.AMQPHeader;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's socket. It feeds frames to protonj2, and takes a turn in which the engine's answers are acted on and all
 * that is to be said leaves in one write. Whatever is thrown here, outside a verb, ends this connection alone.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing finishes within the loop's next turns.
final class AmqpChannel extends ChannelInboundHandlerAdapter implements Connection.Peer {
    private static final Logger LOG = LoggerFactory.getLogger(AmqpChannel.class);
    private static final int ROUNDS_A_TURN = 512;

    final Channel socket;
    final Entrance entrance;
    final AmqpDoor door;
    final Output output;
    final Pulse pulse;
    private final Connection connection;
    private final Input input = new Input();
    private final Engine proton = EngineFactory.PROTON.createEngine();
    private final Runnable turn = this::turn;
    private @Nullable Container container;
    private @Nullable Outcome verdict;
    private int pauses;
    private boolean woken;
    private boolean over;

    AmqpChannel(Channel socket, AmqpDoor door, Entrance entrance) {
        this.socket = socket;
        this.door = door;
        this.entrance = entrance;
        this.output = new Output(socket);
        this.pulse = new Pulse(socket, this, door.silenceMillis);
        this.connection = entrance.connect(this);
        socket.config().setWriteBufferWaterMark(new WriteBufferWaterMark(512 << 10, 1 << 20));
        proton.outputConsumer(output::add);
        proton.saslDriver().setMaxFrameSize(Limits.MAX_HELLO_BYTES);
        proton.saslDriver().server().setListener(new Sasl(socket, entrance, this::signIn));
        proton.start().setMaxFrameSize(Input.MAX_FRAME_BYTES).setContainerId(entrance.queueManager());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        pulse.heard();
        input.add((ByteBuf) message);
        work(1);
        wake();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        wake();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Lost the AMQP connection from {}", socket.remoteAddress(), cause);
        socket.close();
    }

    @Override
    public void regulate() {
        wake();
    }

    @Override
    public Set<String> channelTypes() {
        return Set.of("AMQP");
    }

    @Override
    public boolean isBusy() {
        return woken;
    }

    @Override
    public void dismiss(Outcome why) {
        close(Refusal.error(ConnectionError.CONNECTION_FORCED, why.toString()));
    }

    /** Asks for a turn. An answer may call this. */
    void wake() {
        if (woken || over) return;
        woken = true;
        entrance.execute(turn);
    }

    /** Reads no further frame until the result is run, so that none can concern what is half made or half ended. */
    Runnable pause() {
        pauses++;
        return () -> pauses--;
    }

    /** Whether its frames go unread through no fault of the client's. */
    boolean isHeldBack() {
        return pauses > 0 || entrance.isCongested() || (container != null && container.conversation.isFull());
    }

    /** Says why, if the protocol has got far enough for that, and backs out what is open. */
    void close(@Nullable ErrorCondition why) {
        if (over) return;
        try {
            AMQPHeader wanted = input.headerDue();
            if (wanted != null) output.add(wanted.getBuffer());
            else if (container != null && proton.isRunning())
                proton.connection().open().setCondition(why).close();
        } catch (RuntimeException unsayable) {
            LOG.debug("Could not tell {} why its connection ends", socket.remoteAddress(), unsayable);
        }
        end();
        socket.close();
    }

    private void turn() {
        boolean more = work(ROUNDS_A_TURN);
        output.flush();
        woken = false;
        boolean listening = mayRead();
        if (!over && listening != socket.config().isAutoRead()) socket.config().setAutoRead(listening);
        if (more || (container != null && container.hasWork())) wake();
    }

    /** Returns whether there may be more to do. */
    private boolean work(int rounds) {
        boolean more = true;
        try {
            if (verdict != null) judged(verdict);
            for (int round = 0; round < rounds && more && !over; round++) {
                read();
                more = container != null && container.work();
            }
        } catch (Refusal malformed) {
            refuse(malformed.error);
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.debug("The AMQP connection from {} failed", socket.remoteAddress(), e);
            refuse(Refusal.error(
                    e instanceof OutOfMemoryError ? AmqpError.RESOURCE_LIMIT_EXCEEDED : AmqpError.ILLEGAL_STATE,
                    String.valueOf(e.getMessage())));
        }
        if (container != null) container.units.flush();
        if (over) input.drop();
        else input.trim();
        return more;
    }

    private void read() throws Refusal {
        while (mayRead()) {
            byte[] frame = input.next();
            if (frame == null) return;
            // Being read-only lets protonj2 share it, where it would otherwise copy.
            proton.ingest(ProtonByteArrayBufferAllocator.wrapped(frame).convertToReadOnly());
            if (proton.isFailed())
                throw new Refusal(
                        AmqpError.ILLEGAL_STATE,
                        String.valueOf(proton.failureCause().getMessage()));
            // protonj2 closes by itself at a channel or a handle beyond the limit.
            if (!over && proton.connection().isLocallyClosed()) close(null);
            // Most pauses are answered at once, and the client may hang up before the next turn.
            if (container != null && pauses > 0) container.conversation.dispatch();
        }
    }

    /** A client that does not read its answers is not listened to, so it fills only its own buffers. */
    private boolean mayRead() {
        return !over && socket.isWritable() && !isHeldBack();
    }

    private void refuse(ErrorCondition why) {
        if (over) return;
        LOG.warn(
                "Ended the AMQP connection from {}: {}",
                socket.remoteAddress(),
                why.getDescription().replaceAll("\\p{Cntrl}", "?"));
        if (container != null) container.units.flush();
        close(why);
    }

    private void signIn(@Nullable Hello hello) {
        pauses++;
        pulse.stop();
        Consumer<Outcome> answer = outcome -> {
            verdict = outcome;
            wake();
        };
        if (hello == null) answer.accept(Reason.NOT_AUTHORIZED.because("no credentials"));
        else if (entrance.state().failed()) answer.accept(entrance.state());
        else entrance.run(() -> connection.signIn(hello, socket, answer));
    }

    private void judged(Outcome outcome) {
        verdict = null;
        if (over) return;
        proton.saslDriver().server().sendOutcome(Sasl.outcomeOf(outcome), null);
        if (outcome.failed()) {
            close(null);
            return;
        }
        pauses--;
        pulse.restart();
        input.signedIn();
        container = new Container(this, connection, proton.connection());
    }

    private void end() {
        if (over) return;
        over = true;
        pulse.stop();
        output.flush();
        input.drop();
        if (container != null) container.abandon();
        connection.end();
    }
}
