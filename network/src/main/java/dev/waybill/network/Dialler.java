package dev.waybill.network;

import dev.waybill.engine.Definition;

/** Makes outbound connections. */
@FunctionalInterface
public interface Dialler {
    /** Returns at once. The wire holds what is sent until it has connected, with the TLS that the channel asks for. */
    Wire dial(Definition channel, Conname to, Wire.Listener listener);
}
