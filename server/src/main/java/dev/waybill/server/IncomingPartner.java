package dev.waybill.server;

import dev.waybill.engine.Definition;
import dev.waybill.engine.ObjectType;
import dev.waybill.network.MessageChannels;
import dev.waybill.network.Transmission.Goodbye;
import dev.waybill.network.Transmission.Greeting;
import dev.waybill.network.TransmissionCodec;
import dev.waybill.network.Wire;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.concurrent.Future;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A call from another queue manager: it signs in as a client would, and is then handed to its channel. */
final class IncomingPartner implements Wire.Listener, Connection.Peer {
    private static final int GREETING_SECONDS = 10;

    private final Channel socket;
    private final ServerChannel.Shared shared;
    private final PartnerWire wire = new PartnerWire(this, Limits.MAX_HELLO_BYTES);
    private final Connection connection;
    private final Future<?> timer;
    private @Nullable Greeting greeting;

    private IncomingPartner(Channel socket, ServerChannel.Shared shared) {
        this.socket = socket;
        this.shared = shared;
        // The channel has an account of its own.
        this.connection = new Connection(shared, this).unaccounted();
        this.timer = socket.eventLoop()
                .schedule(
                        () -> dismiss(
                                Reason.CONNECTION_BROKEN.because("no greeting within " + GREETING_SECONDS + " s")),
                        GREETING_SECONDS,
                        TimeUnit.SECONDS);
    }

    /** Takes the place of the handler that has read the first bytes. */
    static void takeOver(ChannelHandlerContext context, ServerChannel.Shared shared, ByteBuf first) {
        PartnerWire wire = new IncomingPartner(context.channel(), shared).wire;
        context.pipeline().replace(context.handler(), null, wire);
        wire.open(context.channel());
        context.fireChannelRead(first.skipBytes(1));
    }

    @Override
    public void frame(ByteBuffer bytes) {
        timer.cancel(false);
        Greeting given;
        try {
            if (greeting != null || !(TransmissionCodec.decode(bytes) instanceof Greeting first))
                throw new MalformedException("a frame before signing in");
            given = first;
        } catch (MalformedException e) {
            dismiss(Reason.CONNECTION_BROKEN.because("the queue manager received " + e.getMessage()));
            return;
        }
        greeting = given;
        shared.readClock().run();
        connection.signIn(
                new Hello(given.user(), given.password(), given.queueManager(), given.channel(), 0),
                socket,
                outcome -> {
                    Definition channel =
                            outcome.failed() ? null : shared.agents().objects.find(ObjectType.CHANNEL, given.channel());
                    if (channel == null) dismiss(outcome);
                    else
                        wire.serve(
                                shared.messageChannels()
                                        .accept(given, channel, connection.caller(), wire, connection::end),
                                PartnerWire.limitFor(shared.budget().maxMessageBytes));
                });
    }

    @Override
    public void heard() {}

    @Override
    public void closed(Outcome why) {
        timer.cancel(false);
        connection.end();
    }

    @Override
    public void dismiss(Outcome why) {
        wire.send(TransmissionCodec.encode(new Goodbye(why), new Encoder(256)).view());
        wire.fail(why);
    }

    @Override
    public String partner() {
        return Objects.requireNonNull(greeting).queueManager();
    }

    @Override
    public Set<String> channelTypes() {
        return MessageChannels.answering(Objects.requireNonNull(greeting).purpose());
    }
}
