package dev.waybill.protocol;

import java.util.function.Supplier;

/** Appends frames of one conversation, or of the channel as a whole, to a channel's output. */
abstract class FrameWriter {
    private final Supplier<Encoder> output;
    private final int conversation;
    private int start;

    FrameWriter(Supplier<Encoder> output, int conversation) {
        this.output = output;
        this.conversation = conversation;
    }

    final Encoder begin(byte type) {
        Encoder out = output.get();
        start = out.size();
        return out.putInt(0).putByte(type).putInt(conversation);
    }

    final void finish(Encoder out) {
        out.setInt(start, out.size() - start - Integer.BYTES);
    }
}
