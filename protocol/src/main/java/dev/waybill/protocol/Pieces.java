package dev.waybill.protocol;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of a conversation's long message. They let other conversations' frames pass while it travels. */
public final class Pieces {
    private final int gap;
    private final ByteBuffer bytes;

    public Pieces(int messageBytes, MessageContext context) {
        gap = context.gap();
        bytes = ByteBuffer.allocate(gap + messageBytes).position(gap);
    }

    void add(int messageBytes, int offset, Decoder in) {
        if (gap + messageBytes != bytes.capacity() || gap + offset != bytes.position())
            throw new MalformedException("a piece of a message out of its place");
        in.getBytes(bytes);
    }

    /** The message, after the gap that its context needs. */
    static byte[] whole(@Nullable Pieces pieces) {
        if (pieces == null || pieces.bytes.hasRemaining())
            throw new MalformedException("a message whose pieces have not all come");
        return pieces.bytes.array();
    }
}
