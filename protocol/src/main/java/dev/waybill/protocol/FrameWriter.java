package dev.waybill.protocol;

import java.util.function.Supplier;

/** Appends frames of one conversation, or of the channel as a whole, to a channel's output. */
public abstract class FrameWriter {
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

    /** Sends part of a long message ahead of the frame that has {@link Message#SENT_AHEAD} in its place. */
    public final void piece(int messageBytes, int offset, byte[] bytes, int from, int length) {
        finish(begin(Frame.PIECE)
                .putInt(messageBytes)
                .putInt(offset)
                .putInt(length)
                .putRaw(bytes, from, length));
    }
}
