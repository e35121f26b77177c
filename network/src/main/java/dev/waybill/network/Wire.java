package dev.waybill.network;

import dev.waybill.protocol.Outcome;
import java.nio.ByteBuffer;

/** A connection to another queue manager, which carries whole frames in order until it ends. */
public interface Wire {
    /** Called on the engine's thread. */
    interface Listener {
        /** The buffer is valid only during the call. */
        void frame(ByteBuffer frame);

        /** Bytes have come, if not yet a whole frame. */
        void heard();

        void closed(Outcome why);
    }

    /** The buffer is free again when this returns. */
    void send(ByteBuffer frame);

    /** While it is held, little more is read, and the other end's frames wait with it. */
    void hold(boolean held);

    /** What has been sent is still written. The listener hears no more. */
    void close();
}
