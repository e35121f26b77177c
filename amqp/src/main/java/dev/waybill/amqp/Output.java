package dev.waybill.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.jspecify.annotations.Nullable;

/** Gathers a turn's frames, so that they leave in one write. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches the channel's handler.
final class Output {
    private static final int FIRST_BYTES = 4 << 10;
    private static final int FULL_BYTES = 128 << 10;
    private static final byte[] EMPTY_FRAME = {0, 0, 0, Input.FRAME_HEADER_BYTES, 2, 0, 0, 0};

    private final Channel socket;
    private @Nullable ByteBuf gathered;
    private boolean unflushed;

    Output(Channel socket) {
        this.socket = socket;
    }

    void add(ProtonBuffer frame) {
        int length = frame.getReadableBytes();
        ByteBuf into = gathered != null ? gathered : socket.alloc().ioBuffer(Math.max(FIRST_BYTES, length));
        gathered = into;
        into.ensureWritable(length);
        frame.readBytes(into.internalNioBuffer(into.writerIndex(), length));
        into.writerIndex(into.writerIndex() + length);
        if (into.readableBytes() >= FULL_BYTES) handOver();
    }

    void heartbeat() {
        add(ProtonByteArrayBufferAllocator.wrapped(EMPTY_FRAME));
        flush();
    }

    void flush() {
        handOver();
        if (!unflushed) return;
        unflushed = false;
        socket.flush();
    }

    private void handOver() {
        ByteBuf full = gathered;
        if (full == null) return;
        gathered = null;
        unflushed = true;
        socket.write(full, socket.voidPromise());
    }
}
