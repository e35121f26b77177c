package dev.waybill.amqp;

import dev.waybill.protocol.Limits;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.Arrays;
import org.apache.qpid.protonj2.types.transport.AMQPHeader;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.jspecify.annotations.Nullable;

/** Cuts what a client has sent into protocol headers and checked frames, so that reading can pause between any two. */
final class Input {
    static final int MAX_FRAME_BYTES = 64 << 10;
    static final int FRAME_HEADER_BYTES = 8;
    private static final byte AMQP_FRAME = 0;
    private static final byte SASL_FRAME = 1;

    private ByteBuf unread = Unpooled.EMPTY_BUFFER;
    private boolean headerDue = true;
    private boolean signedIn;

    void add(ByteBuf more) {
        unread = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(more.alloc(), unread, more);
    }

    /** SASL is over, and AMQP's own header follows. */
    void signedIn() {
        signedIn = true;
        headerDue = true;
    }

    /** The header that was due and has not been taken, which is the answer to a wrong one. */
    @Nullable
    AMQPHeader headerDue() {
        return !headerDue ? null : signedIn ? AMQPHeader.getAMQPHeader() : AMQPHeader.getSASLHeader();
    }

    /** Null until the next is whole. */
    byte @Nullable [] next() throws Refusal {
        if (unread.readableBytes() < FRAME_HEADER_BYTES) return null;
        AMQPHeader wanted = headerDue();
        if (wanted != null) {
            byte[] header = take(FRAME_HEADER_BYTES);
            if (!Arrays.equals(header, wanted.toArray())) throw framing("a protocol header other than " + wanted);
            headerDue = false;
            return header;
        }
        int at = unread.readerIndex();
        long size = unread.getUnsignedInt(at);
        int bodyAt = 4 * unread.getUnsignedByte(at + 4);
        int limit = signedIn ? MAX_FRAME_BYTES : Limits.MAX_HELLO_BYTES;
        if (size > limit) throw framing("a frame of " + size + " bytes, and the limit is " + limit);
        if (bodyAt < FRAME_HEADER_BYTES || bodyAt > size)
            throw framing("a frame of " + size + " bytes whose body is at " + bodyAt);
        if (unread.getByte(at + 5) != (signedIn ? AMQP_FRAME : SASL_FRAME)) throw framing("a frame of the wrong type");
        if (unread.readableBytes() < size) return null;
        byte[] frame = take((int) size);
        if (bodyAt < size) {
            Extent performative = new Extent(frame);
            performative.endOfValue(bodyAt);
            if (!performative.isDecodable())
                throw new Refusal(AmqpError.DECODE_ERROR, "received too long an array or map");
        }
        return frame;
    }

    /** Keeps no more than is unread. */
    void trim() {
        if (unread.isReadable()) unread.discardSomeReadBytes();
        else drop();
    }

    void drop() {
        unread.release();
        unread = Unpooled.EMPTY_BUFFER;
    }

    private byte[] take(int length) {
        byte[] bytes = new byte[length];
        unread.readBytes(bytes);
        return bytes;
    }

    private static Refusal framing(String what) {
        return new Refusal(ConnectionError.FRAMING_ERROR, "received " + what);
    }
}
