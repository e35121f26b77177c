package dev.waybill.amqp;

import dev.waybill.server.Entrance;
import dev.waybill.server.FrontDoor;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The AMQP 1.0 port of one queue manager. */
public final class AmqpDoor implements FrontDoor {
    private static final Duration SILENCE = Duration.ofSeconds(60);

    /** For messages that are arriving in several frames. */
    final Budget arriving = new Budget(Runtime.getRuntime().maxMemory() / 3);
    /** For copies of unsettled deliveries. */
    final Budget kept = new Budget(Runtime.getRuntime().maxMemory() / 8);

    final long silenceMillis;
    private final Port port;
    private volatile @Nullable InetSocketAddress address;
    private @Nullable Entrance entrance;

    /** @param number 0 picks a free one */
    public AmqpDoor(int number) {
        this(number, SILENCE);
    }

    /** @param silence after which a client is given up. It is asked for a frame twice as often */
    public AmqpDoor(int number, Duration silence) {
        this.port = new Port("AMQP", number, false);
        this.silenceMillis = silence.toMillis();
    }

    /** Where it listens, once the queue manager has started. */
    public InetSocketAddress address() {
        return Objects.requireNonNull(address, "the queue manager has not started");
    }

    @Override
    public Port port() {
        return port;
    }

    @Override
    public void bound(InetSocketAddress at, Entrance way) {
        address = at;
        entrance = way;
    }

    @Override
    public void serve(Channel socket) {
        socket.pipeline().addLast(new AmqpChannel(socket, this, Objects.requireNonNull(entrance)));
    }
}
