package dev.waybill.server;

import dev.waybill.protocol.Encoder;
import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The one array in which all answers are encoded on their way to Netty, so that a connection keeps no buffer. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches the channel's handler.
final class Output {
    private static final int FULL_BYTES = 128 << 10;

    private final Encoder encoder = new Encoder(2 * FULL_BYTES);
    private @Nullable Channel socket;

    /** Where the next frame for this socket goes. */
    Encoder to(Channel next) {
        if (!next.equals(socket) || encoder.size() >= FULL_BYTES) handOver();
        socket = next;
        return encoder;
    }

    /** Gives Netty what has been encoded, and flushes nothing. */
    void handOver() {
        Channel target = socket;
        socket = null;
        try {
            if (target != null && target.isActive()) {
                target.write(target.alloc().ioBuffer(encoder.size()).writeBytes(encoder.view()), target.voidPromise());
            }
        } catch (OutOfMemoryError e) {
            LoggerFactory.getLogger(Output.class).warn("Ended a connection, since unread answers have filled memory");
            if (target != null) target.close();
        }
        encoder.clear(2 * FULL_BYTES);
    }
}
