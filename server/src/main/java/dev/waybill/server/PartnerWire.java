package dev.waybill.server;

import dev.waybill.network.Wire;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A socket to another queue manager. The caller's first byte tells it from a client's, and then each frame has its length before it. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches exceptionCaught.
final class PartnerWire extends ByteToMessageDecoder implements Wire {
    /** A client's first frame starts with 0, and TLS with 22. */
    static final byte FIRST_BYTE = 'Q';

    /** More than a window, a long message and a cluster's records together, so the other end has stopped reading. */
    private static final long MOST_UNWRITTEN_BYTES = 256 << 20;

    private static final int LINGER_SECONDS = 5;

    private final List<ByteBuf> early = new ArrayList<>(1);
    private @Nullable Channel socket;
    private Listener listener;
    private int limitBytes;
    private boolean over;

    PartnerWire(Listener listener, int limitBytes) {
        this.listener = listener;
        this.limitBytes = limitBytes;
    }

    static boolean isGreeting(ByteBuf first) {
        return first.getByte(first.readerIndex()) == FIRST_BYTE;
    }

    /** A cluster's record may be longer than the longest message of a small heap. */
    static int limitFor(int maxMessageBytes) {
        return Math.max(maxMessageBytes, 8 << 20) + Limits.FRAME_OVERHEAD_BYTES;
    }

    void serve(Listener next, int nextLimitBytes) {
        listener = next;
        limitBytes = nextLimitBytes;
    }

    /** What was sent before now is written. */
    void open(Channel connected) {
        socket = connected;
        early.forEach(connected::writeAndFlush);
        early.clear();
        if (over) connected.close();
    }

    @Override
    public void send(ByteBuffer frame) {
        Channel to = socket;
        if (over) return;
        if (to == null) early.add(framed(Unpooled.buffer(), frame));
        else if (to.bytesBeforeWritable() > MOST_UNWRITTEN_BYTES)
            fail(Reason.CONNECTION_BROKEN.because("the other end has stopped reading"));
        else {
            try {
                to.writeAndFlush(
                        framed(to.alloc().ioBuffer(Integer.BYTES + frame.remaining()), frame), to.voidPromise());
            } catch (OutOfMemoryError e) {
                fail(Reason.STORAGE_NOT_AVAILABLE.because("unsent messages have filled memory"));
            }
        }
    }

    @Override
    public void close() {
        over = true;
        early.clear();
        Channel to = socket;
        if (to == null || !to.isActive()) return;
        to.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        if (to.isActive()) to.eventLoop().schedule(() -> to.close(), LINGER_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void hold(boolean held) {
        if (socket != null) socket.config().setAutoRead(!held);
    }

    /** A decoder that has passed nothing on would ask for more, even while it is held. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        discardSomeReadBytes();
    }

    void fail(Outcome why) {
        if (over) return;
        close();
        listener.closed(why);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (over) {
            in.skipBytes(in.readableBytes());
            return;
        }
        listener.heard();
        if (in.readableBytes() < Integer.BYTES) return;
        int length = in.getInt(in.readerIndex());
        if (length <= 0 || length > limitBytes)
            fail(Reason.CONNECTION_BROKEN.because("the other end sent a frame of " + Integer.toUnsignedString(length)
                    + " bytes, where " + limitBytes + " are allowed; is it a Waybill listener?"));
        else if (in.readableBytes() - Integer.BYTES >= length)
            listener.frame(in.skipBytes(Integer.BYTES).readSlice(length).nioBuffer());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        fail(Reason.CONNECTION_BROKEN.because("the other end closed the connection"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Throwable root = cause.getCause() instanceof SSLException tls ? tls : cause;
        fail((root instanceof SSLException ? Reason.SSL_INITIALIZATION_ERROR : Reason.CONNECTION_BROKEN)
                .because(String.valueOf(root.getMessage())));
        context.close();
    }

    private static ByteBuf framed(ByteBuf out, ByteBuffer frame) {
        return out.writeInt(frame.remaining()).writeBytes(frame);
    }
}
